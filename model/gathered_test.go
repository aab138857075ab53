package model

import (
	"testing"
	"time"
)

func TestAnExceptionLastsWhileItsHookFails(t *testing.T) {
	b, key, now := NewBuilder(Meta{Link: Link{State: Live}}), Key{Unit, "db/0"}, time.Now()
	put := func(agent, workload Status) *Exception {
		b.Put(Entity{Key: key, Agent: agent, Workload: workload, Exception: &Exception{Type: "passed in"}}, now)
		return b.Get(key).Exception
	}
	idle := Status{Value: "idle"}
	failed := func(hook string) Status { return Status{Value: "error", Message: `hook failed: "` + hook + `"`} }

	put(idle, failed("install"))
	b.SetException(key, &Exception{Hook: "start", Type: "KeyError"})
	if got := b.Get(key).Exception; got != nil {
		t.Fatalf("the unit has %+v, which is not its hook's", got)
	}
	b.SetException(key, &Exception{Hook: "install", Type: "OSError", Lines: []string{"\x1b[1mmysql://root:hunter2@db"}})
	retried := put(Status{Value: "executing", Message: "running install hook"}, Status{Value: "maintenance"})
	if retried == nil || retried.Lines[0] != "mysql://root:[redacted]@db" || put(idle, failed("install")) != retried {
		t.Fatalf("through a retry the exception is %+v", retried)
	}
	if got := put(idle, failed("start")); got != nil {
		t.Fatalf("another hook's failure has %+v", got)
	}
}

func TestCharmFactsLastUntilARefresh(t *testing.T) {
	b, key, now := NewBuilder(Meta{}), Key{Application, "db"}, time.Now()
	put := func(url, status string) *CharmFacts {
		b.Put(Entity{Key: key, CharmURL: url, Workload: Status{Value: status}}, now)
		return b.Get(key).CharmFacts
	}
	put("ch:db-1", "blocked")
	b.SetCharmFacts(key, &CharmFacts{URL: "ch:db-1"})
	if put("ch:db-1", "active") == nil {
		t.Fatal("a new status took the facts away")
	}
	put("ch:db-2", "active")
	b.SetCharmFacts(key, &CharmFacts{URL: "ch:db-1"})
	if got := b.Get(key).CharmFacts; got != nil {
		t.Fatalf("after a refresh the facts are %+v", got)
	}
}
