package action

import (
	"slices"
	"strings"
	"testing"

	"jtop/model"
)

// replaceable adds 0/lxd/0 with two units to the world's machine 1, which has web/0.
func replaceable() *world {
	w := newWorld()
	w.unit("web/1", machine("0/lxd/0"), "allocating", "waiting: waiting for machine")
	w.unit("db/2", machine("0/lxd/0"), "allocating", "waiting: waiting for machine")
	return w
}

func proposeReplace(w *world, subjects ...model.Key) Proposal {
	return ProposeVerb(w.engine(), Replace, subjects, nil)
}

func TestThePromptToReplaceListsEveryCommandAndLoss(t *testing.T) {
	commands := []string{
		"juju remove-machine -m prod:admin/web 0/lxd/0 --dry-run &&",
		"juju add-unit -m prod:admin/web db --to lxd:0 &&",
		`juju add-unit -m prod:admin/web web --to "${NEW:?}" &&`,
		"juju remove-machine -m prod:admin/web 0/lxd/0 --force",
		"juju remove-machine -m prod:admin/web 1 --dry-run &&",
		"juju add-unit -m prod:admin/web web &&",
		"juju remove-machine -m prod:admin/web 1 --force",
	}
	versions := map[string]bool{"2.9.47": false, "3.0.3": false, "": false, "3.1.2": true, "4.0": true}
	for version, hasDryRun := range versions {
		w := replaceable()
		w.Meta.Version = version
		p := proposeReplace(w, machine("0/lxd/0"), machine("1"))
		want := slices.DeleteFunc(slices.Clone(commands), func(line string) bool {
			return !hasDryRun && strings.Contains(line, "--dry-run")
		})
		if got := p.Commands(); !slices.Equal(got, want) {
			t.Errorf("in %q, got\n%s", version, strings.Join(got, "\n"))
		}
		if p.Title() != "Replace 1 machine and 1 container" || !p.Dangerous() || !p.NeedsPrompt(true, false) {
			t.Errorf("got the title %q, or no warning", p.Title())
		}
		for _, words := range []string{"Mend the cause", "0/lxd/0 (db/2, web/1), machine 1 (web/0)", "drift", "NEW is"} {
			if !strings.Contains(p.Warning(), words) {
				t.Errorf("%q does not say %q", p.Warning(), words)
			}
		}
		if strings.Contains(p.Warning(), "does not show storage") == hasDryRun {
			t.Errorf("in %q, got %q", version, p.Warning())
		}
	}
}

func TestWhatCannotBeReplacedIsLeftOut(t *testing.T) {
	w := replaceable()
	w.machine("0/kvm/0", down, overQuota)
	w.unit("db/3", machine("0/kvm/0"), "allocating", "waiting")
	for subject, want := range map[model.Key]string{
		machine("0"):       "machine 0 has started",
		machine("2"):       "may yet start",
		machine("3"):       "has an instance (i-123)",
		machine("4"):       "nothing to replace; remove it yourself: juju remove-machine -m prod:admin/web 4",
		machine("0/kvm/0"): "not an LXD container",
		unit("web/0"):      "not a machine or container",
	} {
		p := proposeReplace(w, subject)
		if len(p.Plans) > 0 || CanReplace(w.engine(), subject) || !strings.Contains(p.LeftOut[0].Error(), want) {
			t.Errorf("%s: got %+v, want %q", subject.ID, p, want)
		}
	}
}

func TestAReplacementIsPinnedToItsUnits(t *testing.T) {
	w := replaceable()
	asked := proposeReplace(w, machine("1")).Plans[0].Action
	w.unit("db/4", machine("1"), "allocating", "waiting")
	if _, err := Admit(w.Snapshot(), asked, ToController); err == nil || !strings.Contains(err.Error(), "the units") {
		t.Errorf("got %v", err)
	}
}

func TestThroughTheJujuCommandAReplacementIsOnlyToCopy(t *testing.T) {
	w := replaceable()
	w.Meta.Origin = model.FromCLI
	p := proposeReplace(w, machine("1"))
	_, err := Admit(w.Snapshot(), p.Plans[0].Action, ToController)
	if p.Off == nil || err == nil || len(p.Commands()) != 3 {
		t.Errorf("got %v, %v and %q", p.Off, err, p.Commands())
	}
}

func TestAnEarlierReplacementHoldsBackAnother(t *testing.T) {
	stopped := Unanswered{Why: "no reply came"}
	for _, c := range []struct {
		added string
		err   error
		want  string
	}{
		{`["db/8","web/8"]`, nil, "Juju has yet to remove it"},
		{`["db/8","web/8"]`, &stopped, "finish that: juju remove-machine -m prod:admin/web 0/lxd/0 --force"},
		{`["db/8"]`, &stopped, "remove that first: juju remove-unit -m prod:admin/web db/8"},
		{`["db/8","web/9"]`, refuse("no"), "remove that first: juju remove-unit -m prod:admin/web db/8 web/9"},
	} {
		w, key := replaceable(), machine("0/lxd/0")
		asked := proposeReplace(w, key).Plans[0].Action
		w.unit("db/8", machine("5"), "allocating", "waiting")
		w.unit("web/8", machine("5"), "allocating", "waiting")
		w.unit("web/9", model.Key{}, "allocating", "waiting")
		w.NoteAction(key, Note(asked, Result{Output: `{"Added":` + c.added + `}`}, c.err, "no"), w.now)

		_, err := Admit(w.Snapshot(), asked, ToController)
		if err == nil || !strings.HasSuffix(err.Error(), c.want) || CanReplace(w.engine(), key) {
			t.Errorf("got %v, want %q", err, c.want)
		}
		if !CanReplace(w.engine(), machine("1")) {
			t.Error("another machine is held back too")
		}
	}
}
