package watch

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"jtop/internal/juju"
	"jtop/internal/sim"
	"jtop/model"
)

func TestModelsAreListedAsControllersAnswer(t *testing.T) {
	t.Parallel()
	w, ill := settledWorld(t, sim.Options{Name: "prod"}), newWorld(t, sim.Options{Name: "ill"})
	must(t, w.WriteStore(w.store, ill.Controller))
	w.AddModel(sim.ModelOptions{Name: "uncached"})
	ill.Inject(sim.Fault{Method: "Login", Effect: sim.DropBefore})

	var lists [][]string
	NewModels(optionsFor(w.store)).List(testContext(t), func(list []model.Summary) {
		var rows []string
		for _, s := range list {
			rows = append(rows, fmt.Sprintf("%s %q units=%d trouble=%t", s.FullName(), s.Status, s.Units, s.Trouble != ""))
		}
		lists = append(lists, rows)
	})
	wantEqual(t, "updates", len(lists), 3)
	wantEqual(t, "the store's list", lists[0], []string{
		`ill:admin/controller "" units=0 trouble=false`, `ill:admin/default "" units=0 trouble=false`,
		`prod:admin/controller "" units=0 trouble=false`, `prod:admin/default "" units=0 trouble=false`,
	})
	wantEqual(t, "the last list", slices.Delete(lists[2], 2, 3), []string{
		`ill:admin/controller "" units=0 trouble=true`, `ill:admin/default "" units=0 trouble=true`,
		`prod:admin/default "available" units=3 trouble=false`, `prod:admin/uncached "available" units=0 trouble=false`,
	})
}

func TestSwitchingModelsKeepsOneRecording(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	other, removed := w.AddModel(sim.ModelOptions{Name: "other"}), w.AddModel(sim.ModelOptions{Name: "removed"})
	other.AddUnit("cache/0", "")
	must(t, w.WriteStore(w.store))
	removed.Destroy()
	path := filepath.Join(t.TempDir(), "recording")
	models := NewModels(optionsFor(w.store, recordTo(path)))
	first, err := models.First()
	must(t, err)
	defer first.Close()
	w.converge(first)
	switchToOther := func() *Session {
		s, err := models.Open(testContext(t), "sim:admin/other")
		must(t, err)
		t.Cleanup(func() { must(t, s.Close()) })
		wantEqual(t, "the old model's unit", await(t, s, "the other model", isLive).Get(unit("db/0")), nil)
		awaitRecorded(t, path, shows(unit("cache/0"), "waiting"))
		return s
	}

	_, err = models.Open(testContext(t), "sim:admin/removed")
	wantIs(t, err, juju.ErrModelGone)
	must(t, switchToOther().Close()) // as when the user has thought better of it
	w.m.FailHook("db/0", "start")
	awaitRecorded(t, path, shows(unit("db/0"), "error"))
	failed := time.Now()

	second := switchToOther()
	must(t, first.Close())
	must(t, second.Close())
	last := savedAt(t, path, time.Time{})
	wantEqual(t, "the last model", []any{last.Meta.Name, last.Get(unit("db/0")) != nil}, []any{"other", false})
	wantEqual(t, "the earlier model", savedAt(t, path, failed).Meta.Name, "default")
}
