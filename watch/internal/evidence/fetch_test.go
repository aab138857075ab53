package evidence

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/model"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/feed"
	"jtop/watch/internal/source"
)

// fakeLog is a server that ignores the query.
type fakeLog struct {
	serve    func(ctx context.Context, each func(juju.LogRecord))
	requests atomic.Int64
}

func (l *fakeLog) DebugLog(ctx context.Context, _ juju.LogQuery, each func(juju.LogRecord)) error {
	l.requests.Add(1)
	l.serve(ctx, each)
	return ctx.Err()
}

func record(module, message string) juju.LogRecord {
	return juju.LogRecord{
		Entity: "unit-app0-0", Time: juju.Time{Time: time.Now()}, Level: "ERROR", Module: module, Message: message,
	}
}

func failedUnitOf(app string, number int) model.Entity {
	return model.Entity{
		Key: model.Key{Kind: model.Unit, ID: fmt.Sprint(app, "/", number)}, App: app,
		Workload: model.Status{Value: "error", Message: `hook failed: "install"`, Since: time.Now()},
	}
}

// gatherFrom runs a Gatherer on applications that have each just failed a hook.
func gatherFrom(t *testing.T, log *fakeLog, apps int) *feed.Feed {
	b := model.NewBuilder(model.Meta{Link: model.Link{State: model.Live}})
	for i := range apps {
		b.Put(failedUnitOf(fmt.Sprint("app", i), 0), time.Now())
	}
	env := source.Env{Feed: feed.New(b), Timing: source.DefaultTiming()}
	t.Cleanup(New(env, Readers{Log: log}, &budget.Controller{}).Start(t.Context()))
	return env.Feed
}

func TestALogThatNeverEndsIsLeftOnceItHasReachedTheFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := gatherFrom(t, &fakeLog{serve: func(ctx context.Context, each func(juju.LogRecord)) {
			for _, message := range []string{"an earlier attempt", "the last attempt"} {
				each(record("unit.app0/0.install", message))
				each(record("juju.worker.uniter", `hook "install" failed: exit status 1`))
			}
			<-ctx.Done()
		}}, 1)
		time.Sleep(source.DefaultTiming().Gather)
		snap := f.Current()
		x := snap.Get(model.Key{Kind: model.Unit, ID: "app0/0"}).Exception
		if x == nil || x.Message != "the last attempt" || len(snap.Meta.Notices) > 0 {
			t.Errorf("got %+v, and the notices %q", x, snap.Meta.Notices)
		}
	})
}

func TestALogThatIsSlowOrEndlessIsGivenUp(t *testing.T) {
	flood := func(ctx context.Context, each func(juju.LogRecord)) {
		for ctx.Err() == nil {
			each(record("juju", "noise"))
		}
	}
	for says, c := range map[string]struct {
		serve    func(context.Context, func(juju.LogRecord))
		requests int64
	}{
		"did not come in time": {func(ctx context.Context, _ func(juju.LogRecord)) { <-ctx.Done() }, 3},
		"over the limit":       {flood, 1},
	} {
		synctest.Test(t, func(t *testing.T) {
			log := &fakeLog{serve: c.serve}
			f := gatherFrom(t, log, 1)
			time.Sleep(24 * time.Hour)
			notices := f.Current().Meta.Notices
			if len(notices) != 1 || !strings.Contains(notices[0], says) || log.requests.Load() != c.requests {
				t.Errorf("%d requests, and the notices %q", log.requests.Load(), notices)
			}
		})
	}
}

func TestManyFailuresTakeATenthOfTheControllersTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		log := &fakeLog{serve: func(ctx context.Context, _ func(juju.LogRecord)) { clock.Sleep(ctx, time.Second) }}
		gatherFrom(t, log, 200)
		time.Sleep(1000 * time.Second)
		const tenth, burst = 100, 4
		if seconds := log.requests.Load(); seconds < tenth || seconds > tenth+burst {
			t.Errorf("%d s of 1,000 went on logs", seconds)
		}
	})
}

// refusedPods counts the requests that it refuses.
type refusedPods struct{ requests atomic.Int64 }

func (p *refusedPods) Tail(context.Context, string, string, int, func(model.LogLine)) error {
	p.requests.Add(1)
	return kube.ErrRefused
}

func TestRefusedPodLogsAreThreeRequestsAndOneNotice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := model.NewBuilder(model.Meta{Type: "caas", Link: model.Link{State: model.Live}})
		env := source.Env{Feed: feed.New(b), Timing: source.DefaultTiming()}
		log, pods := &fakeLog{serve: func(context.Context, func(juju.LogRecord)) {}}, &refusedPods{}
		t.Cleanup(New(env, Readers{Log: log, Pods: pods}, &budget.Controller{}).Start(t.Context()))
		for i := range 100 {
			env.Feed.Update(func(u *feed.Update) { u.Put(failedUnitOf("db", i), u.Now) })
			time.Sleep(100 * time.Millisecond)
		}
		time.Sleep(time.Hour)
		notices := env.Feed.Current().Meta.Notices
		if len(notices) != 1 || pods.requests.Load() != 3 || log.requests.Load() > 3 {
			t.Errorf("%d requests for pods, %d for the model; notices %q", pods.requests.Load(), log.requests.Load(), notices)
		}
	})
}

func BenchmarkOneDeltaWhileEveryUnitFails(b *testing.B) {
	for _, units := range []int{200, 20000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) {
			builder := model.NewBuilder(model.Meta{})
			for i := range units {
				builder.Put(failedUnitOf(fmt.Sprint("app", i/20), i), time.Now())
			}
			env := source.Env{Feed: feed.New(builder)}
			tasks := []task{newHooks(env, nil), newCharms(env, nil, caller{})}
			snap := env.Feed.Current()
			track := func(e *model.Entity) {
				for _, t := range tasks {
					t.track(&snap.Meta, e.Key, e)
				}
			}
			for e := range snap.All() {
				track(e)
			}
			failed := failedUnitOf("app0", 0)
			recovered := model.Entity{Key: failed.Key, App: failed.App}
			for b.Loop() {
				track(&recovered)
				track(&failed)
			}
		})
	}
}
