package diagnose

import (
	"strings"
	"testing"
	"time"
)

func relatedWorld(goal Goal, status string) *world {
	w := settledWorld(goal)
	w.unit("api/0", "0", "idle", "active")
	w.relate("api", "db", status)
	return w
}

func TestARelationThatIsDownIsOneProblemOnBothItsApplications(t *testing.T) {
	for _, c := range []struct {
		status, severity, title string
		health                  Health
	}{
		{"error", "error", "A relation is in error", Failed},
		{"suspended", "warning", "A relation is suspended", Blocked},
		{"broken", "warning", "A relation is broken", Blocked},
	} {
		w := relatedWorld(Goal{}, c.status)
		w.expect(t, 0, c.severity+" relation-down api,db")
		en, problem := w.engine, w.engine.ProblemAt(0)
		for _, name := range []string{"api", "db"} {
			key := appKey(name)
			if v := en.Verdict(key); v.Problem != problem || v.Health != c.health || !v.IsRootCause() {
				t.Errorf("%s, %s: %+v", c.status, name, v)
			}
			if word := en.State(key).Word; word != "relation "+c.status || en.Fails(key) != (c.health == Failed) {
				t.Errorf("%s, %s: state %q, fails %v", c.status, name, word, en.Fails(key))
			}
		}
		d := en.Describe(problem)
		if d.Title != c.title || d.Extent != "api and db" || !strings.Contains(d.Why, "api with db") {
			t.Errorf("%s: %+v", c.status, d)
		}
		if en.ObstacleCount() != 2 {
			t.Errorf("%s: obstacles %v", c.status, en.Obstacles(9))
		}

		w.relate("api", "db", "joined")
		w.expect(t, time.Second)
		if !en.Settled() || problem.Len() != 0 {
			t.Errorf("after %s: obstacles %v", c.status, en.Obstacles(9))
		}
	}
}

func TestARelationNeitherHidesNorIsHiddenByOtherProblems(t *testing.T) {
	w := relatedWorld(Goal{}, "suspended")
	w.relate("api", "ntp", "broken")
	w.app("api", "blocked: novel")
	w.unit("db/0", "0", "idle", installFailed)
	w.expect(t, time.Minute,
		"error hook-failed-install db/0 < db",
		"warning relation-down api,db",
		"warning relation-down api,ntp",
		"warning unknown-blocked api")

	en := w.engine
	if state := en.State(appKey("db")); state.Word != "error" || state.Explained != unitKey("db/0") {
		t.Errorf("db: %+v", state)
	}
	if age := en.Age(appKey("db")); age.Duration != time.Minute {
		t.Errorf("db has been failing for %v", age)
	}
	if note := en.Note(appKey("api")); note != "relation to-db with db: suspended; relation to-ntp with ntp: broken" {
		t.Errorf("note: %s", note)
	}
	problems := en.RelationProblems(appKey("api"))
	if len(problems) != 2 || en.ProblemAdvice(problems[0]).Title != "A relation is suspended" {
		t.Errorf("api has %d relation problems, or the advice of its own problem", len(problems))
	}
}

func TestARelationIsLeftOutWithEitherOfItsEnds(t *testing.T) {
	for _, c := range []struct {
		goal    Goal
		settled bool
	}{
		{Goal{Ignore: []string{"api"}}, true},
		{Goal{Ignore: []string{"db"}}, true},
		{Goal{Ignore: []string{"ntp"}}, false},
		{Goal{AllowBlocked: []string{"api", "db"}}, false},
	} {
		en := relatedWorld(c.goal, "error").after(0)
		fails := en.Fails(appKey("api")) || en.Fails(appKey("db"))
		if en.Settled() != c.settled || fails == c.settled {
			t.Errorf("%+v: obstacles %v, fails %v", c.goal, en.Obstacles(9), fails)
		}
	}
}

func TestARelationThatExistsIsNeverMissing(t *testing.T) {
	w := newWorld(Options{})
	w.unit("pg/0", "", "idle", "active")
	w.unit("blog/0", "", "idle", "blocked: Missing relations: to-pg")
	w.expect(t, 0, "warning blocked-missing-relation blog/0 < blog")
	w.relate("blog", "pg", "joined")
	w.expect(t, time.Second, "warning stuck-relation-data blog/0 < blog")
	w.unit("blog/0", "", "idle", "blocked: Missing relations: to-pg, cache")
	w.expect(t, time.Second, "warning blocked-missing-relation blog/0 < blog")
}
