package diagnose

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/fixture"
	"jtop/model"
)

type publishedCharm struct {
	Charm     string
	Endpoints []model.CharmEndpoint
	Options   []model.CharmOption
	Actions   []string
}

type labelledMessage struct {
	Charm, Status, Message string
	// Subject is such as {"option": "vip"}, or empty.
	Subject map[string]string
}

func readCharmLines[T any](t *testing.T, name string) []T {
	text, err := os.ReadFile(fixture.Shared(t, "upstream", "charms", name))
	if err != nil {
		t.Fatal(err)
	}
	var all []T
	for line := range strings.Lines(string(text)) {
		var item T
		if err := json.Unmarshal([]byte(line), &item); err != nil {
			t.Fatal(err)
		}
		all = append(all, item)
	}
	return all
}

// namedBy lists what jtop takes a message to be about, as "kind name", on an application with no relations.
func namedBy(m labelledMessage, charm publishedCharm) []string {
	facts := &model.CharmFacts{Endpoints: charm.Endpoints, Options: charm.Options}
	for _, name := range charm.Actions {
		facts.Actions = append(facts.Actions, model.CharmAction{Name: name})
	}
	w := newWorld(Options{})
	w.deployCharm(m.Charm, m.Status+": "+m.Message, facts)
	signature := w.after(time.Hour).ProblemAt(0).Signature()
	a := aboutMessage(w.engine.Snapshot(), w.Get(appKey(m.Charm)), m.Message, signature)
	var named []string
	for _, e := range a.endpoints {
		named = append(named, "endpoint "+e.Endpoint)
	}
	for _, o := range a.options {
		named = append(named, "option "+o.Name)
	}
	for _, action := range a.actions {
		named = append(named, "action "+action.Name)
	}
	return named
}

// TestWhatRealMessagesAreAbout logs the figures of docs/reports.md.
func TestWhatRealMessagesAreAbout(t *testing.T) {
	charms := map[string]publishedCharm{}
	for _, charm := range readCharmLines[publishedCharm](t, "charms.jsonl") {
		charms[charm.Charm] = charm
	}
	type score struct{ right, other, silent int }
	scores := map[string]*score{"endpoint": {}, "option": {}, "action": {}, "none": {}}
	for _, m := range readCharmLines[labelledMessage](t, "messages.jsonl") {
		kind, want := "none", ""
		for k, name := range m.Subject {
			kind, want = k, k+" "+name
		}
		switch named := namedBy(m, charms[m.Charm]); {
		case len(named) == 0:
			scores[kind].silent++
		case slices.Contains(named, want):
			scores[kind].right++
		default:
			scores[kind].other++
			t.Logf("%s: %q is about %q, not %q", m.Charm, m.Message, want, named)
		}
	}
	var right, other int
	for kind, s := range scores {
		t.Logf("%s: %+v", kind, *s)
		right, other = right+s.right, other+s.other
	}
	if right < 100 || other*5 > right {
		t.Errorf("%d messages got their subject, and %d another", right, other)
	}
}
