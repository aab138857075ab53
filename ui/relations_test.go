package ui

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/fixture"
	"jtop/model"
)

func (s *screen) rowIs(start string) {
	s.t.Helper()
	row := strings.Join(strings.Fields(strings.TrimPrefix(selectedLine.FindString(s.text()), "▌")), " ")
	if !strings.HasPrefix(row, start) {
		s.t.Fatalf("the cursor is on %q, want %q:\n%s", row, start, s.text())
	}
}

func showRelations(t *testing.T, b *model.Builder) *screen {
	s := show(t, b, Options{})
	s.resize(80, 44)
	s.keys("5")
	return s
}

func TestTheCursorStaysOnItsRelationAsTroublePasses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showRelations(t, cascadeModel())
		s.rowIs("requires secrets-storage ▲ vault secrets-storage waits")
		s.shows("ceph-osd waits on this relation", "Other vault · blocked: Unit is sealed")
		s.put(readyUnit("ceph-osd/0", "0"))
		s.rowIs("requires secrets-storage ▲ vault secrets-storage joined")
		s.shows("STATUS ○ neutron-api")

		s.fake.Remove(model.Key{Kind: model.Application, ID: "ceph-osd"}, now())
		s.publish()
		s.rowIs("▲ vault")
	})
}

func TestRelationsFollowAVerdictThatOnlyTimeChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		apps := relatedApplications("web db pg")
		pending := unit("pg/0", "0", "idle", "waiting", "Starting")
		s := showRelations(t, liveModel(apps[0], apps[1], startedMachine("0"), readyUnit("web/0", "0"), pending))
		s.keys("f")
		s.shows("No relation is known to be in trouble")
		s.wait(20 * time.Minute)
		s.shows("requires db ▲ pg:db db joined")
	})
}

func TestAMissingRelationHasARowAndItsFix(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showRelations(t, charmModel(needsRelation))
		s.rowIs("requires cache none memcache missing")
		s.keys("x")
		s.shows("web:cache memcached:cache")
		s.keys("n")
		s.put(relatedApplications("web cache memcached")...)
		s.rowIs("requires cache ● memcached")
		s.lacks("none")
	})
}

func TestAFailedHookMarksItsRelation(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := showRelations(t, cascadeModel())
		s.put(unit("neutron-api/0", "0", "idle", "error", `hook failed: "ovsdb-cms-relation-changed"`))
		s.keys("g j")
		s.rowIs("requires ovsdb-cms ○ ovn-central ovsdb-cms hook failed")
	})
}

func TestRelationsAreNarrowed(t *testing.T) {
	for keys, c := range map[string]struct{ shows, lacks string }{
		"f":                         {"requires db", "memcached"},
		"/ m e m c a c h e d enter": {"● web requires cache ● memcached", "a-ring"},
		"/ ! v a u l t enter":       {"requires ovsdb-cms", "requires secrets-storage"},
		"/ s e a l e d enter":       {"vault blocked: Unit is sealed", "requires"},
		"/ s t a t e : s u s enter": {"provides db", "ovsdb-cms"},
		"/ q q q enter":             {"Nothing here matches the filter", "requires"},
	} {
		inBubble(t, keys, func(t *testing.T) {
			s := showRelations(t, relatedModel())
			s.keys(keys)
			s.shows(c.shows)
			s.lacks(c.lacks)
			s.keys("esc")
			s.shows("peers a-ring itself", "secrets-storage")
		})
	}
}

func TestRelationsSayOnlyWhatTheSourceGives(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		web := application("web", "active", model.Relation{Endpoint: "db", App: "remote-1"})
		s := showRelations(t, liveModel(web, startedMachine("0"), readyUnit("web/0", "0")))
		s.rowIs("db · remote-1")
		s.shows("the source gives no status", "its health is not known")
		s.lacks("ROLE", "INTERFACE", "requires", "provides", "joined")
	})
}

func TestNoRelationsSaysWhy(t *testing.T) {
	unrelated := func() *model.Builder { return liveModel(application("web", "active")) }
	for want, build := range map[string]func() *model.Builder{
		"No applications":           func() *model.Builder { return liveModel() },
		"No application is related": unrelated,
		"juju status --relations":   changed(unrelated, func(b *model.Builder) { b.Meta.Origin = model.FromFile }),
		"no Juju behind it":         namespaceModel,
		"until the controller":      bootstrapModel,
	} {
		inBubble(t, want, func(t *testing.T) {
			s := showRelations(t, build())
			s.keys("j G enter")
			s.shows(want)
		})
	}
}

func TestEveryRelationOfTheCapturesHasARow(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(fixture.Shared(t, "upstream", "captures"), "*"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no captures: %v", err)
	}
	for _, path := range paths {
		inBubble(t, filepath.Base(path), func(t *testing.T) {
			s := showSaved(t, path)
			s.keys("5")
			s.resize(200, 700)
			rows := s.prose()
			for e := range s.root.(*app).session.snapshot.All() {
				for _, r := range e.Relations {
					row := regexp.MustCompile(" " + regexp.QuoteMeta(r.Endpoint) + " (itself|. " + r.App + ")[: ]")
					if !row.MatchString(rows) {
						t.Errorf("no row for %s:%s with %s", e.ID, r.Endpoint, r.App)
					}
				}
			}
		})
	}
}

// A view that has followed each change must list what a new one does.
func TestRelationsKeepUpWithRandomChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 5))
		name := func() string { return fmt.Sprint("app", random.IntN(5)) }
		s := showRelations(t, liveModel(startedMachine("0")))
		for range 60 {
			switch id := name() + "/0"; random.IntN(6) {
			case 0:
				s.put(relatedApplications(name()+" db hub", "hub cache "+name())...)
			case 1:
				s.fake.Remove(model.Key{Kind: model.Application, ID: name()}, now())
				s.publish()
			case 2:
				s.put(readyUnit(id, "0"))
			case 3:
				s.put(unit(id, "0", "idle", "waiting", "Incomplete relations: db"))
			case 4:
				s.put(failedUnit(id, "0"))
			case 5:
				s.keys([]string{"j", "G", "1 5"}[random.IntN(3)])
			}
			if got, want := s.relationRows(), showRelations(t, s.fake.Builder).relationRows(); got != want {
				t.Fatalf("got:\n%s\nwant:\n%s", got, want)
			}
		}
	})
}

// relationRows is the list alone, without its cursor.
func (s *screen) relationRows() string {
	_, rows, _ := strings.Cut(s.prose(), "STATUS")
	rows, _, _ = strings.Cut(rows, "─")
	return strings.ReplaceAll(rows, "▌ ", "")
}

// BenchmarkRelationsDelta should cost about the same at both sizes. A cascade has 40 applications at either, and the
// other model one for every ten units, each with six relations.
func BenchmarkRelationsDelta(b *testing.B) {
	for _, units := range []int{900, 20_000} {
		b.Run(fmt.Sprint("cascade/units=", units), func(b *testing.B) {
			benchmarkDelta(b, largeCascade(units), "5", model.Working, status("active", "", 0))
		})
		b.Run(fmt.Sprint("many/units=", units), func(b *testing.B) {
			benchmarkDelta(b, withRelations(largeModel(units)), "5", model.Ready, status("error", installFailed, 0))
		})
	}
}

func withRelations(b *model.Builder) *model.Builder {
	var names, relations []string
	for e := range b.Snapshot().All() {
		if e.Kind == model.Application {
			names = append(names, e.ID)
		}
	}
	for i, name := range names {
		for step := 1; step <= 3; step++ {
			relations = append(relations, fmt.Sprint(name, " link", step, " ", names[(i+step)%len(names)]))
		}
	}
	for _, e := range relatedApplications(relations...) {
		e.Workload.Value = "active"
		b.Put(e, now())
	}
	return b
}
