package watch

import (
	"path/filepath"
	"testing"

	"jtop/internal/diagnose"
	"jtop/internal/kube"
	"jtop/internal/sim/cluster"
	"jtop/model"
)

func TestANamespaceAlone(t *testing.T) {
	t.Parallel()
	k, dir := startCluster(t), t.TempDir()
	must(t, k.WriteKubeconfig(filepath.Join(dir, "kubeconfig")))
	watching := func(mode Mode) *Session {
		return open(t, optionsFor(dir, inMode(mode), func(o *Options) { o.Namespace = "shop" }))
	}
	_, err := watching(ModeOnce).Whole(testContext(t))
	wantIs(t, err, kube.ErrNoNamespace)

	namespace := cluster.Namespace{Meta: cluster.Meta{Name: "shop"}}
	k.Apply(namespace)
	s := watching(ModeWait)
	await(t, s, "a listing", isLive)
	waiting := waitForAll(t, s)
	waiting.goesOn()
	failPull(k, "shop", "db")
	snap, err := watching(ModeOnce).Whole(testContext(t))
	must(t, err)
	wantOneProblem(t, snap, "image-pull-tag-missing", "pod/db-0")
	wantError(t, s.Act(t.Context(), model.Action{Verb: model.Resolve, Target: unit("db/0")}), "no Juju API")
	waiting.goesOn()
	k.Apply(podOf("shop", "db", false))
	must(t, waiting.result())

	doomed := namespaceOf("doomed", otherUUID)
	k.Apply(doomed)
	removed := open(t, optionsFor(dir, inMode(ModeWait), func(o *Options) { o.Namespace = "doomed" }))
	await(t, removed, "a listing", isLive)
	k.Delete(doomed)
	wantIs(t, startWait(t, removed, diagnose.Goal{}, WaitOptions{Settle: settle}).result(), ErrRemoved)

	k.Close()
	startWait(t, s, diagnose.Goal{}, WaitOptions{Settle: settle}).goesOn()
	await(t, s, "a stale link", linkIs(model.Stale))
}
