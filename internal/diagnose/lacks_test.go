package diagnose

import (
	"fmt"
	"testing"

	"jtop/model"
)

func TestLacksNamesOnlyAnEndpointThatIsWantedAndUnrelated(t *testing.T) {
	for message, want := range map[string]string{
		"Missing relations: cache":                  "[cache true]",
		"Incomplete relations: cache":               "[cache false]",
		"Missing relations: db":                     "[]",
		"Invalid config: cache-size must be a size": "[]",
	} {
		w := newWorld(Options{})
		w.unit("blog/0", "", "idle", "blocked: "+message)
		app := *w.Get(appKey("blog"))
		app.Relations = []model.Relation{{Endpoint: "db", App: "pg", Status: "joined"}}
		app.Endpoints = []model.Endpoint{{Name: "cache"}, {Name: "db", Remotes: []model.Remote{{App: "pg"}}}}
		w.Put(app, w.now)
		en := w.after(0)
		var got []string
		for _, m := range en.Lacks(unitKey("blog/0")) {
			got = append(got, fmt.Sprint(m.Endpoint, " ", m.Certain))
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, want %s", message, got, want)
		}
	}
}
