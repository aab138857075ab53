package watch

import (
	"slices"
	"strings"
	"testing"

	"jtop/internal/diagnose"
	"jtop/internal/sim"
	"jtop/model"
)

func storage(id string) model.Key { return model.Key{Kind: model.Storage, ID: id} }

func TestRefusedStorageCostsOnlyTheStorage(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.m.AddStorage("data/0", "db/0")
	w.m.SetStorageUnbacked("data/0", true)
	refused := hasNotice(`filesystem for storage instance "data/0" not found`)

	snap, err := w.open(inMode(ModeOnce)).Whole(testContext(t))
	must(t, err)
	wantEqual(t, "a unit and the notice", []bool{snap.Get(unit("db/0")) != nil, refused(snap)}, []bool{true, true})

	s := w.open(inMode(ModeWait))
	must(t, startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle}).result())
	w.m.SetStorageUnbacked("data/0", false)
	wantEqual(t, "notices", await(t, s, "the storage", shows(storage("data/0"), "attached")).Meta.Notices, nil)
}

func TestRefusedStorageIsNotAskedForAtEachPoll(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.m.AddStorage("data/0", "db/0")
	w.m.SetStorageUnbacked("data/0", true)
	w.open(func(o *Options) { o.timing.StorageRetry = never })
	eventually(t, "five polls", func() bool { return w.Count("FullStatus") > 5 })
	withStorage := slices.DeleteFunc(w.Calls("FullStatus"), func(call sim.Call) bool {
		return !strings.Contains(string(call.Params), "include-storage")
	})
	wantEqual(t, "requests for storage", len(withStorage), 1)
}

func TestStorageThatCanNoLongerBeReadIsNeitherWellNorRemoved(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.m.AddStorage("data/0", "db/0")
	w.m.AddStorage("logs/1", "web/0")
	w.m.SetStorage("logs/1", "error", "no such pool")
	s := w.live()
	w.m.SetStorageUnbacked("data/0", true)
	snap := await(t, s, "a notice", hasNotice("storage"))
	wantEqual(t, "what was attached", snap.Get(storage("data/0")).State().Value, "unknown")
	wantEqual(t, "what had failed", diagnosed(snap).Fails(storage("logs/1")), true)

	w.m.Remove("web/0")
	await(t, s, "the storage to go with its unit", func(snap *model.Snapshot) bool {
		return snap.Get(storage("logs/1")) == nil
	})
}
