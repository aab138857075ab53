package follow

import (
	"errors"
	"testing"
	"time"

	"jtop/internal/juju"
	"jtop/watch/internal/budget"
	"jtop/watch/internal/source"
)

func TestPollingPeriods(t *testing.T) {
	const took = 100 * time.Millisecond
	began := time.Now()
	for name, c := range map[string]struct {
		schedule
		want time.Duration
	}{
		"beside the watcher":                     {schedule{watching: true}, 15 * time.Second},
		"without it":                             {schedule{}, 2 * time.Second},
		"--interval beside the watcher":          {schedule{watching: true, interval: 5 * time.Second}, 5 * time.Second},
		"--interval without it":                  {schedule{interval: time.Minute}, time.Minute},
		"--interval past the controller's tenth": {schedule{interval: time.Millisecond}, 10 * took},
		"asked for":                              {schedule{watching: true, wanted: began}, 10 * took},
	} {
		c.timing, c.budget = source.DefaultTiming(), &budget.Budget{}
		c.charge(began, began.Add(took))
		c.onReply(began, began.Add(took))
		if got := c.due().Sub(began); got != c.want {
			t.Errorf("%s: due after %s, want %s", name, got, c.want)
		}
	}
}

func TestAFailingFullStatusAlsoTakesATenthOfTheTime(t *testing.T) {
	p := poller{schedule: schedule{budget: &budget.Budget{}}, requested: time.Now().Add(-time.Minute)}
	refusal := &juju.APIError{Message: "i/o timeout"}
	if err := p.onReply(reply{err: refusal}); !errors.Is(err, refusal) {
		t.Fatalf("got %v, want the refusal", err)
	}
	if rest := time.Until(p.restUntil).Round(3 * time.Minute); rest != 9*time.Minute {
		t.Fatalf("the next login is in %s", rest)
	}
}

func TestOnlyTheControllersOwnStepIsAStep(t *testing.T) {
	for name, c := range map[string]struct{ skewChange, ourStep, want time.Duration }{
		"the controller's":             {time.Hour, 0, time.Hour},
		"ours":                         {-time.Hour, time.Hour, 0},
		"a little drift in a suspend":  {2 * time.Second, 8 * time.Hour, 2 * time.Second},
		"the controller's, going back": {-time.Hour, time.Millisecond, -time.Hour + time.Millisecond},
	} {
		if got := controllerStep(c.skewChange, c.ourStep); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
