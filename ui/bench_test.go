package ui

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"jtop/internal/monitor/fleet"
	"jtop/model"
	"jtop/themes"
)

// bench drives the root on the real clock.
type bench struct {
	*app
	source *fakeSource
}

func appOn(b *testing.B, builder *model.Builder) *bench {
	source := newFakeSource(builder)
	a := newApp(b.Context(), Options{Source: source, Theme: themes.Dark()}, colorprofile.TrueColor, now)
	a.Update(tea.WindowSizeMsg{Width: 160, Height: 50})
	on := &bench{app: a, source: source}
	on.showNewest()
	return on
}

// showNewest publishes the builder's changes, and returns once they have been drawn.
func (on *bench) showNewest() {
	on.source.publish()
	for on.session.snapshot != on.source.current {
		on.Update(on.session.awaitChange(0)())
	}
}

// placedModel is largeModel with an address, a host name and a zone for each machine.
func placedModel(units int) *model.Builder {
	b := largeModel(units)
	for i := range units {
		m := machineIn(fmt.Sprint(i), fmt.Sprint("AZ", i%3), fmt.Sprintf("10.0.%d.%d", i/250, i%250))
		m.Base, m.Spec = "ubuntu@22.04", "arch=amd64 cores=16 mem=65536M availability-zone="+m.Zone
		b.Put(m, now())
	}
	return b
}

// BenchmarkDelta takes one change through to its frame. Each fails or heals a unit, so that rows come and go wherever
// the view is narrowed. It should cost about the same at both sizes.
func BenchmarkDelta(b *testing.B) {
	for _, view := range []struct{ name, keys string }{
		{"machines", "1"}, {"apps", "2"}, {"problems", "3"}, {"events", "4"},
		{"problems-only", "f"}, {"filtered", "/ o enter"}, {"filtered-events", "4 / z q enter"}, {"folded", "z"},
		{"details", "enter"}, {"by-state", "S"}, {"by-time", "S S"}, {"apps-by-state", "2 S"},
		{"by-state-filtered", "S / a z : A Z 1 space ! c e p h enter"}, {"state-filtered", "/ s t a t e : e r r o r enter"},
	} {
		for _, units := range []int{200, 20_000} {
			b.Run(fmt.Sprintf("view=%s/units=%d", view.name, units), func(b *testing.B) {
				benchmarkDelta(b, placedModel(units), view.keys, model.Ready, status("error", installFailed, 0))
			})
		}
	}
	// Each change takes one unit out of the chain, or puts it back. One that made a new root would cost more, since it
	// changes the verdict of every unit behind that root.
	for _, units := range []int{200, 20_000} {
		b.Run(fmt.Sprintf("view=cascade/units=%d", units), func(b *testing.B) {
			benchmarkDelta(b, largeCascade(units), "3 o", model.Working, status("active", "", 0))
		})
	}
}

// benchmarkDelta gives each unit that is in a condition another workload status, and then its own again.
func benchmarkDelta(b *testing.B, builder *model.Builder, keys string, condition model.Condition, to model.Status) {
	var targets []model.Entity
	for e := range builder.Snapshot().All() {
		if e.Kind == model.Unit && e.Condition() == condition {
			targets = append(targets, *e)
		}
	}
	a := appOn(b, builder)
	for key := range strings.FieldsSeq(keys) {
		a.Update(keyPress(key))
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		e := targets[i/2*7919%len(targets)]
		if i%2 == 0 {
			e.Workload = to
		}
		builder.Put(e, now())
		a.showNewest()
	}
}

// BenchmarkKey times each key of a round from its press to its frame, at 20,000 units.
func BenchmarkKey(b *testing.B) {
	builder := placedModel(20_000)
	for _, round := range []struct{ name, keys string }{
		{"move", "j j pgdown G k g"}, {"views", "2 3 4 1"}, {"next-problem", "n"}, {"problems-only", "f 2 f 1"},
		{"fold-all", "z"}, {"sort", "S"}, {"address", "/ 1 0 . 0 . 3 . 1 esc"},
		{"fields", "/ a z : A Z 1 space ! c e p h esc"},
		{"filter", "/ n o v a 1 2 backspace backspace space r e a d y esc"}, {"filtered-views", "/ z q enter 2 3 4 1 esc"},
	} {
		b.Run(round.name, func(b *testing.B) {
			a, keys := appOn(b, builder), strings.Fields(round.keys)
			var took []time.Duration
			for i := 0; b.Loop(); i++ {
				began := time.Now()
				a.Update(keyPress(keys[i%len(keys)]))
				took = append(took, time.Since(began))
			}
			slices.Sort(took)
			b.ReportMetric(took[len(took)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}

func pendingPods(n int) *model.Builder {
	b := namespaceModel()
	for i := range n {
		b.Put(object(model.Pod, fmt.Sprint("load-", i), "unschedulable", "0/1 nodes are available: 1 Insufficient cpu.",
			model.Key{}), now())
	}
	return b
}

// BenchmarkFirstFrame goes from a first snapshot to its frame, and reports what the engine and the rows then hold.
func BenchmarkFirstFrame(b *testing.B) {
	for _, size := range []struct {
		name  string
		build func(int) *model.Builder
		n     int
	}{{"pods", pendingPods, 2000}, {"units", placedModel, 2000}, {"units", placedModel, 20_000}} {
		b.Run(fmt.Sprintf("%s=%d", size.name, size.n), func(b *testing.B) {
			builder := size.build(size.n)
			var a *bench
			before := liveHeap()
			for b.Loop() {
				if a != nil {
					a.session.stop()
				}
				a = appOn(b, builder)
			}
			b.ReportMetric((liveHeap()-before)/(1<<20), "MiB-held")
			runtime.KeepAlive(a)
		})
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// BenchmarkTick is the screen's work in an idle second with 2,000 timers running.
func BenchmarkTick(b *testing.B) {
	a := appOn(b, pendingPods(2000))
	b.ReportAllocs()
	for b.Loop() {
		a.Update(changedMsg{a.session})
	}
}

// BenchmarkListOfModels takes one key through to its frame. It should cost about the same at both sizes.
func BenchmarkListOfModels(b *testing.B) {
	for _, count := range []int{50, 5000} {
		b.Run(fmt.Sprint("models=", count), func(b *testing.B) {
			verdict := &fleet.Verdict{Complete: true}
			for i := range count {
				verdict.Models = append(verdict.Models, fleet.Model{Name: fmt.Sprint("prod:admin/m", i), Reading: fleet.Current})
			}
			a := newApp(b.Context(), Options{Models: newFakeModels(), Theme: themes.Dark()}, colorprofile.TrueColor, now)
			a.Init()
			a.takeVerdict(verdict)
			a.Update(tea.WindowSizeMsg{Width: 160, Height: 50})
			for i := 0; b.Loop(); i++ {
				a.Update(keyPress([]string{"j", "k"}[i%2]))
			}
		})
	}
}
