package monitor

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/action"
	"jtop/internal/inspect"
	"jtop/model"
)

// taskSource accepts every action as operation 7, whose task a test sets.
type taskSource struct {
	*source
	inspect.Reader
	task    inspect.Task
	taskErr error
}

func (*taskSource) ActWithResult(context.Context, model.Action) (string, error) { return "7", nil }

func (s *taskSource) Inspector() inspect.Reader { return s }

func (s *taskSource) Task(_ context.Context, operation string) (inspect.Task, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if operation != "7" {
		return inspect.Task{}, errors.ErrUnsupported
	}
	return s.task, s.taskErr
}

// answer sets the task, and lets it be read.
func (s *taskSource) answer(status string, err error) {
	s.mu.Lock()
	s.task, s.taskErr = inspect.Task{Unit: "db/0", Status: status, Message: inspect.NewValue("hunter2")}, err
	s.mu.Unlock()
	time.Sleep(longestTaskPause)
}

func database() model.Key { return model.Key{Kind: model.Application, ID: "db"} }

// blockedSource never settles, so that no confirming poll is among its calls.
func blockedSource() *source {
	s := newSource(0)
	s.set("db/0", "idle", "blocked: no port")
	s.change(func(b *model.Builder) { b.Put(model.Entity{Key: database(), App: "db", Derived: true}, time.Now()) })
	return s
}

func sendToDatabase(r *Reader, verb model.Verb, params map[string]string) {
	synctest.Wait()
	r.Read(func(v *View) { v.Send(action.ProposeVerb(v.Engine, verb, []model.Key{database()}, params).Plans) })
}

func startTask(t *testing.T) (*taskSource, *Reader) {
	s := &taskSource{source: blockedSource()}
	_, r := start(t, s)
	sendToDatabase(r, action.RunAction, map[string]string{action.ParamAction: "unseal"})
	return s, r
}

func TestATaskIsFollowedToItsEnd(t *testing.T) {
	for status, want := range map[string][2]string{
		"completed": {"recovered", "it completed on db/0"},
		"failed":    {"still failing", "it failed on db/0"},
		"aborted":   {"still failing", "it was aborted on db/0"},
	} {
		synctest.Test(t, func(t *testing.T) {
			s, r := startTask(t)
			expectOutcomes(t, r, "requested: action requested; no change seen yet")
			s.answer("pending", nil)
			s.answer("running", nil)
			expectOutcomes(t, r, "requested: action requested; it is running on db/0")
			s.answer(status, nil)
			s.answer("running", nil) // it is read no more
			expectOutcomes(t, r, want[0]+": action requested; "+want[1])
			s.expectCalls(t, "db: after the action, it is pending on db/0", "db: after the action, "+want[1])
		})
	}
}

func TestATaskThatCannotBeReadIsNotCalledRunning(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, r := startTask(t)
		s.answer("running", nil)
		s.setLink(model.Stale)
		s.answer("", errors.New("no link"))
		time.Sleep(time.Hour)
		expectOutcomes(t, r, "requested: action requested; operation 7 cannot be read just now")
		s.setLink(model.Live)
		s.answer("running", nil)
		expectOutcomes(t, r, "requested: action requested; it is running on db/0")
		s.answer("", errors.New("not found"))
		time.Sleep(mostTaskFailures * longestTaskPause)
		expectOutcomes(t, r, "answered: action requested; jtop cannot follow operation 7: see juju show-operation")
	})
}
