package monitor

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/action"
	"jtop/model"
)

func TestAnApplicationIsFollowedThroughItsUnits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := blockedSource()
		_, r := start(t, s)
		sendToDatabase(r, action.Trust, nil)
		s.replies <- nil
		s.set("db/0", "idle", "maintenance: starting")
		time.Sleep(10 * time.Second)
		expectOutcomes(t, r, "requested: trust requested; db is now maintenance: starting")
		s.expectCalls(t, "act db", "db: after the trust, db is now maintenance: starting")
		s.set("db/0", "idle", "active")
		expectOutcomes(t, r, "recovered: trust requested; db is now active")
	})
}

func TestStaleDataEndsNoEffect(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := blockedSource()
		_, r := start(t, s)
		sendToDatabase(r, action.Trust, nil)
		s.replies <- nil
		s.setLink(model.Stale)
		time.Sleep(time.Hour)
		expectOutcomes(t, r, "requested: trust requested; no change seen yet")
		s.setLink(model.Live)
		expectOutcomes(t, r, "still failing: trust requested; db is still blocked: no port")
	})
}

func TestARefusalHasItsNextStepAndNoSecret(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := blockedSource()
		_, r := start(t, s)
		params := map[string]string{action.ParamOption: "pin", action.ParamValue: "hunter2", action.ParamSecret: "true"}
		sendToDatabase(r, action.SetOption, params)
		s.replies <- errors.New("cannot use hunter2: permission denied")
		expectOutcomes(t, r, "failed: change failed: cannot use [redacted]: permission denied. "+
			"Ask an admin of the model to grant you write access.")
	})
}

func TestARecordCanStopItsBatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSource(0)
		_, r := start(t, s)
		var plans []action.Plan
		for _, id := range []string{"db/0", "db/1", "db/2"} {
			s.set(id, "idle", hookFailed)
			p := plan(t, r, model.Resolve, id)
			p.Record.StopsBatch = true
			plans = append(plans, p)
		}
		r.Read(func(v *View) { v.Send(plans) })
		s.replies <- nil
		s.replies <- &action.Unanswered{Why: "no reply came"}
		s.expectCalls(t, "act db/0", "act db/1")
		expectOutcomes(t, r,
			"requested: rerun requested; no change seen yet",
			"unknown: rerun sent once, outcome unknown: no reply came",
			"failed: rerun not sent. The batch stopped at db/1.")
	})
}
