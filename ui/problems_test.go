package ui

import (
	"strings"
	"testing"
	"testing/synctest"

	"jtop/model"
)

// blockedEnds are two applications, each with a problem of its own, and a relation in a status between them.
func blockedEnds(relationStatus string) []model.Entity {
	end := func(name, other, message string) model.Entity {
		e := application(name, "blocked", model.Relation{Endpoint: "db", App: other, Status: relationStatus})
		e.Derived, e.Workload.Message = false, message
		return e
	}
	return []model.Entity{end("blog", "pg", "the theme is odd"), end("pg", "blog", "the locale is odd")}
}

func TestARelationThatIsDownHasARowWhateverItsEndsSay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, liveModel(blockedEnds("joined")...), Options{})
		s.resize(160, 50)
		s.keys("3")
		s.put(blockedEnds("error")...)
		s.keys("g")
		s.shows("relation-down", "blog and pg")
		s.lacks("the theme is odd")
		s.keys("Y")
		if len(s.copied) != 1 || !strings.Contains(s.copied[0], "relation-down") {
			t.Errorf("copied %q", s.copied)
		}
		s.keys("enter")
		s.shows("Signature relation-down")
		s.keys("esc o j j")
		s.cursorIsOn("pg")
		s.put(blockedEnds("joined")...)
		s.lacks("relation-down")
	})
}

func TestNextProblemGoesOnFromARowThatIsInTwo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := show(t, liveModel(append(blockedEnds("error"), failedMachine("3", quotaExceeded))...), Options{})
		visited := map[string]bool{}
		for range 4 {
			s.keys("n")
			visited[s.cursor()] = true
		}
		if len(visited) != 3 {
			t.Errorf("n went only to %v", visited)
		}
	})
}
