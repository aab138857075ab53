//go:build linux

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	"jtop/internal/sim"
)

// keystroke is a key, and the part of the screen that it changes. Neither a timer nor a delta changes that part.
type keystroke struct {
	key  string
	part *regexp.Regexp
}

var (
	cursorRow  = regexp.MustCompile(`▌[^\w\n]*\S+`)
	viewShown  = regexp.MustCompile(`SIGNATURE|CHANGE|[▾▸] . app|[▾▸] . \d`)
	orderShown = regexp.MustCompile(`by (state|time)`)
	tabLine    = regexp.MustCompile(`4 Events.*`)
	filterText = regexp.MustCompile(`(?m)^ /.*█`)
)

const pageDown, pageUp, backspace, escape = "\x1b[6~", "\x1b[5~", "\x7f", "\x1b"

func strokes(part *regexp.Regexp, keys ...string) []keystroke {
	var all []keystroke
	for _, key := range keys {
		all = append(all, keystroke{key, part})
	}
	return all
}

// filtering types a filter letter by letter, and erases it again.
func filtering(text string) []keystroke {
	typed := strings.Split("/"+text, "")
	erased := slices.Repeat([]string{backspace}, len(text))
	return strokes(filterText, slices.Concat(typed, erased, []string{"\r"})...)
}

// round ends in the Machines view, with nothing filtered or sorted, as it begins.
func round() []keystroke {
	return slices.Concat(
		strokes(cursorRow, "G", pageUp, "k", "g", pageDown, pageDown, "j", "n", "n", "n"),
		strokes(tabLine, "f"), strokes(viewShown, "2"), strokes(tabLine, "f"), strokes(viewShown, "3", "4", "1"),
		filtering("app12 ready"), strokes(viewShown, "2"), filtering("failed"),
		strokes(orderShown, "S"), filtering("state:error"), strokes(orderShown, "S", "S"), strokes(viewShown, "1"),
		strokes(orderShown, "S"), filtering("az:AZ1 !app1"), strokes(orderShown, "S"), filtering("10.20.3.11"),
		strokes(orderShown, "S"),
	)
}

// press returns the seconds from a key to the end of the frame that answers it.
func (t *terminal) press(ctx context.Context, k keystroke) (float64, error) {
	before, pressed := k.part.FindString(t.screen()), time.Now()
	answered, err := t.awaitAfter(ctx, k.key, fmt.Sprintf("an answer to the key %q", k.key), func(screen string) bool {
		return k.part.FindString(screen) != before
	})
	return answered.Sub(pressed).Seconds(), err
}

func measureKeys(ctx context.Context, l *lab) ([]row, error) {
	keys, escapes, err := pressKeys(ctx, l, 20_000, 2*pollPeriod+time.Second)
	if err != nil {
		return nil, err
	}
	return []row{
		stated("20,000 units: key to frame, median", milliseconds(), keys.median()),
		atMost(fmt.Sprintf("20,000 units: key to frame, p99 of %d", len(keys)), milliseconds(), keys.percentile(99), 33),
		stated("20,000 units: the esc key to its frame, median", milliseconds(), escapes.median()),
	}, nil
}

// pressKeys plays whole rounds until a period has passed.
func pressKeys(ctx context.Context, l *lab, units int, period time.Duration) (keys, escapes samples, _ error) {
	w, err := l.newWorld(sim.Juju36, units)
	if err != nil {
		return nil, nil, err
	}
	defer w.close()
	var healthy []string
	for i, unit := range w.units {
		if i%100 == 99 {
			w.model.FailHook(unit, "config-changed")
		} else {
			healthy = append(healthy, unit)
		}
	}
	stopChurn := w.churn(healthy, 10)
	defer stopChurn()
	t, _, err := w.watch(ctx, usualLines)
	if err != nil {
		return nil, nil, err
	}
	defer t.close()

	for end := time.Now().Add(period); time.Now().Before(end); {
		for _, k := range slices.Concat(round(), strokes(filterText, "/", escape)) {
			if err := sleep(ctx, rand.N(30*time.Millisecond)); err != nil {
				return nil, nil, err
			}
			took, err := t.press(ctx, k)
			switch {
			case err != nil:
				return nil, nil, err
			case k.key == escape: // it is also how other keys begin, so a program has to wait before it can tell
				escapes = append(escapes, took)
			default:
				keys = append(keys, took)
			}
		}
	}
	return keys, escapes, nil
}
