package fix

import (
	"context"
	"testing"
	"time"

	"jtop/internal/action"
	"jtop/internal/monitor"
	"jtop/internal/sim/scenario"
	"jtop/model"
	"jtop/watch"
)

// operator follows a scenario on the simulated controller.
type operator struct {
	*testing.T
	reader *monitor.Reader
}

func play(t *testing.T, name string) operator {
	store := t.TempDir()
	run, err := scenario.Start(name, 20, store)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = run.Close() })
	session, err := watch.Open(watch.Options{
		Environ: []string{"HOME=" + store, "JUJU_DATA=" + store}, Simulated: true, Interval: time.Second,
	})
	if err != nil {
		t.Fatal(err)
	}
	m := monitor.Start(t.Context(), session, monitor.Options{})
	t.Cleanup(func() { _ = m.Close() })
	return operator{t, m.NewReader()}
}

func (o operator) await(what string, holds func(*monitor.View) bool) {
	o.Helper()
	ctx, cancel := context.WithTimeout(o.Context(), time.Minute)
	defer cancel()
	for held := false; ; {
		o.reader.Read(func(v *monitor.View) { held = holds(v) })
		if held {
			return
		}
		if o.reader.Wait(ctx) != nil {
			o.Fatalf("never saw %s", what)
		}
	}
}

// offered waits until a fix is the first for an application.
func (o operator) offered(app, label string) Fix {
	o.Helper()
	var fixes []Fix
	o.await(label, func(v *monitor.View) bool {
		fixes = For(v.Engine, appKey(app), nil)
		return len(fixes) > 0 && fixes[0].Label == label
	})
	return fixes[0]
}

// carryOut sends a verb, and waits until the model shows that it has worked.
func (o operator) carryOut(verb model.Verb, subjects []model.Key, params map[string]string) {
	o.Helper()
	var batch *monitor.Batch
	o.reader.Read(func(v *monitor.View) { batch = v.Send(action.ProposeVerb(v.Engine, verb, subjects, params).Plans) })
	o.await("the end of "+string(verb), func(*monitor.View) bool {
		return batch.Count(monitor.Sending)+batch.Count(monitor.Requested) == 0
	})
	if len(batch.Outcomes) != 1 {
		o.Fatalf("%s had %d plans", verb, len(batch.Outcomes))
	}
	if outcome := batch.Outcomes[0]; outcome.Stage != monitor.Recovered {
		o.Fatal(outcome.Describe())
	}
}

func TestTheFixesMendTheCascade(t *testing.T) {
	o := play(t, "cascade")
	for _, step := range [][2]string{{"designate", relateDesignate}, {"grafana", "Rerun the failed hook of grafana/0"}} {
		f := o.offered(step[0], step[1])
		o.carryOut(f.Verb, f.Subjects, f.Params)
	}
	f := o.offered("octavia", "Set the option lb-mgmt-issuing-cacert of octavia")
	o.carryOut(action.SetOption, []model.Key{appKey(f.App)}, map[string]string{
		action.ParamOption: f.Name, action.ParamValue: "Y2VydA==",
	})
	f = o.offered("glance", unseal)
	o.carryOut(action.RunAction, []model.Key{appKey(f.App)}, map[string]string{
		action.ParamAction: f.Name, action.ParamParameters: `{"key":"hunter2"}`, action.ParamSecret: "key",
	})
	o.await("a settled model", func(v *monitor.View) bool { return v.Engine.Settled() })
}
