package status

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"jtop/internal/fixture"
	"jtop/model"
)

func load(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join("testdata", name)
	if !strings.HasPrefix(name, "shop.") {
		path = fixture.Shared(t, "upstream", "captures", name)
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func mustRead(t testing.TB, text string) Status {
	t.Helper()
	s, err := Read(strings.NewReader(text), time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func find(t testing.TB, s Status, kind model.Kind, id string) model.Entity {
	t.Helper()
	i := slices.IndexFunc(s.Entities, func(e model.Entity) bool { return e.Key == model.Key{Kind: kind, ID: id} })
	if i < 0 {
		t.Fatalf("no %s %s among %d entities; notes: %q", kind, id, len(s.Entities), s.Notes)
	}
	return s.Entities[i]
}

func diff(want, got any) string {
	if reflect.DeepEqual(want, got) { // far quicker
		return ""
	}
	timers := cmpopts.IgnoreUnexported(model.Timer{}, model.Loop{}, model.Relapses{})
	return cmp.Diff(want, got, timers, cmpopts.EquateEmpty())
}

type counts struct{ Machines, Containers, Apps, Units, Subordinates, SAAS, Storage int }

// samples were counted from the raw files, without this package.
func samples() map[string]counts {
	return map[string]counts{
		"shop.txt":                          {4, 2, 4, 7, 2, 1, 2},
		"shop.json":                         {4, 2, 4, 7, 2, 1, 2},
		"shop.yaml":                         {4, 2, 4, 7, 2, 1, 2},
		"2.4.5-fullstatus-lost-down.json":   {4, 0, 2, 2, 0, 0, 0},
		"2.6.2-iaas-openstack.txt":          {24, 51, 61, 442, 356, 0, 0},
		"2.8.3-fullstatus-hook-failed.json": {4, 0, 3, 3, 0, 0, 0},
		"2.8.3-fullstatus-no-units.json":    {0, 0, 7, 0, 0, 0, 0},
		"2.9.22-iaas-openstack.txt":         {3, 20, 28, 48, 21, 0, 0},
		"2.9.42-iaas-openstack.txt":         {3, 18, 26, 38, 13, 0, 0},
		"2.9.42-iaas-subordinates.json":     {4, 0, 3, 7, 3, 0, 3},
		"3.1.2-caas-cos.json":               {0, 0, 6, 7, 0, 0, 7},
		"3.1.2-caas-cos.txt":                {0, 0, 6, 7, 0, 0, 0},
		"3.1.2-iaas-kafka.json":             {2, 0, 2, 2, 0, 0, 1},
		"3.2.0-caas-openstack.json":         {0, 0, 26, 26, 0, 0, 8},
		"3.5.4-iaas-agent-lost.txt":         {3, 0, 1, 3, 0, 0, 0},
		"3.6.1-caas-cos.yaml":               {0, 0, 6, 6, 0, 0, 6},
		"3.6.4-iaas-subordinates.json":      {2, 0, 3, 4, 2, 0, 0},
		"3.6.5-caas-openstack.json":         {0, 0, 23, 23, 0, 0, 8},
		"3.6.5-caas-openstack.txt":          {0, 0, 23, 23, 0, 0, 0},
		"3.6.5-iaas-saas.json":              {1, 0, 6, 3, 0, 6, 0},
		"3.6.5-iaas-saas.txt":               {1, 0, 6, 3, 0, 6, 0},
	}
}

func TestCounts(t *testing.T) {
	for name, want := range samples() {
		t.Run(name, func(t *testing.T) {
			s := mustRead(t, load(t, name))
			of, subordinates := map[model.Kind]int{}, 0
			for _, e := range s.Entities {
				of[e.Kind]++
				if e.Kind == model.Unit && e.Parent.Kind == model.Unit {
					subordinates++
				}
			}
			got := counts{
				of[model.Machine], of[model.Container], of[model.Application], of[model.Unit], subordinates,
				of[model.SAAS], of[model.Storage],
			}
			if got != want || of[model.Model] != 1 || len(s.Notes)+len(s.Unreadable) > 0 {
				t.Errorf("got %+v and %d models, want %+v; notes: %q", got, of[model.Model], want, s.Notes)
			}
			if !slices.IsSortedFunc(s.Entities, func(a, b model.Entity) int { return a.Compare(b.Key) }) {
				t.Error("entities are out of order")
			}
		})
	}
}

func TestMangledReadsAsClean(t *testing.T) {
	all := manglings()
	for name := range samples() {
		t.Run(name, func(t *testing.T) {
			text := strings.TrimRight(load(t, name), "\n") + "\n"
			want := mustRead(t, text)
			for _, m := range all {
				if m.tablesOnly && !strings.HasSuffix(name, ".txt") {
					continue
				}
				got, err := Read(strings.NewReader(m.apply(text)), time.Time{})
				excuse(&got, want, name, m)
				if err != nil {
					t.Errorf("%s: %v", m.name, err)
				} else if d := diff(want, got); d != "" {
					t.Errorf("%s:\n%s", m.name, d)
				}
			}
		})
	}
}

// excuse undoes the differences that a mangling is known to make.
func excuse(got *Status, want Status, sample string, m mangling) {
	got.Notes = nil
	if m.name == "cuts" {
		got.Unreadable = nil
	}
	if sample == "3.6.5-caas-openstack.txt" && m.name == "wrapped at column 80" {
		got.Entities[0].Extra = want.Entities[0].Extra // its timestamp is left alone on a line, like a logger's
	}
}

func TestRowsNeedNoHeader(t *testing.T) {
	headers := regexp.MustCompile(`(?m)^(App|Unit|Machine) .*\n`)
	for name := range samples() {
		if !strings.HasSuffix(name, ".txt") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			text := load(t, name)
			bare := headers.ReplaceAllString(text, "")
			for _, variant := range []string{bare, regexp.MustCompile(`(?m)^ +|( ) +`).ReplaceAllString(bare, "$1")} {
				if d := diff(mustRead(t, text).Entities, mustRead(t, variant).Entities); d != "" {
					t.Error(d)
				}
			}
		})
	}
}

func TestWrappedJSON(t *testing.T) {
	text := load(t, "shop.json")
	for _, width := range []int{61, 80, 133} {
		if d := diff(mustRead(t, text), mustRead(t, fold(text, width))); d != "" {
			t.Errorf("at %d:\n%s", width, d)
		}
	}
}

func TestYAMLAgreesWithJSON(t *testing.T) {
	if d := diff(mustRead(t, load(t, "shop.json")), mustRead(t, load(t, "shop.yaml"))); d != "" {
		t.Error(d)
	}
}

// shown is what both a table and JSON say of an entity.
type shown struct {
	Key, Parent                              model.Key
	Condition                                model.Condition
	State, Agent, Message                    string
	Address, Ports, Charm, Channel, Instance string
	Leader, Derived                          bool
	Scale                                    int
	Exposed                                  bool
	Offers                                   []model.Offer
	Extra                                    model.Extra
}

func shownIn(s Status, withStorage bool) []shown {
	var all []shown
	for _, e := range s.Entities {
		one := shown{
			e.Key, e.Parent, e.Condition(), e.State().Value, e.Agent.Value, e.Workload.Message + e.Instance.Message,
			e.Address, e.Ports, e.Charm, e.Channel, "", e.Leader, e.Derived, 0,
			e.Exposed, e.Offers, e.Extra.OrZero(),
		}
		one.Extra.Timestamp = "" // JSON's is in Meta.AsOf
		if e.Kind == model.Application {
			one.Extra.Store = "" // newer tables leave it out
		}
		if e.Kind.IsMachine() {
			one.Instance = e.ProviderID + " " + e.Base
		}
		if s.Meta.Type == "caas" {
			one.Scale = e.Scale
		}
		if e.Kind != model.Storage || withStorage {
			all = append(all, one)
		}
	}
	return all
}

func TestTableAgreesWithJSON(t *testing.T) {
	for _, name := range []string{"shop", "3.1.2-caas-cos", "3.6.5-caas-openstack", "3.6.5-iaas-saas"} {
		t.Run(name, func(t *testing.T) {
			table, json := mustRead(t, load(t, name+".txt")), mustRead(t, load(t, name+".json"))
			if d := diff(shownIn(json, name == "shop"), shownIn(table, true)); d != "" {
				t.Error(d)
			}
			json.Meta.AsOf, json.Meta.Untimed = time.Time{}, true
			if d := diff(json.Meta, table.Meta); d != "" {
				t.Error(d)
			}
		})
	}
}

func TestAnApplicationRepeatsItsUnitsHookThoughItIsCutShorter(t *testing.T) {
	const text = `App  Status  Scale  Charm  Channel  Rev  Exposed  Message
web  error       1  web    stable     1  no       hook failed: "certific

Unit    Workload  Agent  Message
web/0*  error     idle   hook failed: "certificates-relation-broken"
`
	s, err := Read(strings.NewReader(text), time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	isCopy := func(e model.Entity) bool { return e.Key == appKey("web") && e.Derived }
	if !slices.ContainsFunc(s.Entities, isCopy) {
		t.Errorf("the application has a failure of its own: %+v", s.Entities)
	}
}
