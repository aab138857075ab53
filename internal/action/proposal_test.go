package action

import (
	"slices"
	"strings"
	"testing"

	"jtop/model"
)

func TestPromptsForOneAndForMany(t *testing.T) {
	w := newWorld()
	for _, c := range []struct {
		proposal       Proposal
		title, warning string
		dangerous      bool
	}{
		{w.propose("r", machine("1")), "Retry provisioning of machine 1", "for an instance again", false},
		{w.propose("r", machine("1"), machine("4"), machine("2")),
			"Retry provisioning of 2 machines (1 left out)", "for each instance again", false},
		{w.propose("r", unit("db/0")), "Rerun the failed install hook of db/0", "run the failed hook", false},
		{w.propose("r", unit("db/0"), unit("db/1")), "Rerun the failed hooks of 2 units", "run each failed hook", false},
		{w.propose("r", unit("db/0"), machine("1"), machine("4")), "Retry 2 machines and rerun 1 failed hook",
			"Juju will ask the cloud for each machine again, and run each failed hook again.", false},
		{w.propose("R", unit("db/0")), "Skip the failed install hook of db/0", "stays undone", true},
		{w.propose("A", unit("ntp/0")), "Restart every agent on machine 0", "every unit agent on machine 0", true},
	} {
		p := c.proposal
		if p.Title() != c.title || !strings.Contains(p.Warning(), c.warning) || p.Dangerous() != c.dangerous {
			t.Errorf("got %q, %q, %t; want %q", p.Title(), p.Warning(), p.Dangerous(), c.title)
		}
	}
}

func TestYesSkipsOnlyThePromptForOneRetry(t *testing.T) {
	w := newWorld()
	for name, c := range map[string]struct {
		proposal          Proposal
		yes, marked, want bool
	}{
		"a retry":               {proposal: w.propose("r", machine("1")), want: true},
		"a retry with yes":      {proposal: w.propose("r", machine("1")), yes: true},
		"a rerun with yes":      {proposal: w.propose("r", unit("db/0")), yes: true},
		"a marked retry":        {proposal: w.propose("r", machine("1")), yes: true, marked: true, want: true},
		"two retries":           {proposal: w.propose("r", machine("1"), machine("4")), yes: true, want: true},
		"one of two":            {proposal: w.propose("r", machine("1"), machine("2")), yes: true, want: true},
		"a skip":                {proposal: w.propose("R", unit("db/0")), yes: true, want: true},
		"a restart":             {proposal: w.propose("A", unit("ntp/0")), yes: true, want: true},
		"a shell, beside marks": {proposal: w.propose("s", unit("db/0")), marked: true},
	} {
		if got := c.proposal.NeedsPrompt(c.yes, c.marked); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
	for name, want := range map[string][2]bool{"r": {false, true}, "R": {}, "A": {}, "s": {true, true}} {
		if got := [2]bool{keyNamed(name).ActsAtOnce(false), keyNamed(name).ActsAtOnce(true)}; got != want {
			t.Errorf("%s acts at once, without --yes and with it: %v", name, got)
		}
	}
}

func TestRefusalsAreGroupedAndKeepTheirCommandApart(t *testing.T) {
	p := newWorld().propose("r", machine("0/lxd/0"), unit("web/0"), machine("0/lxd/1"), machine("2"))
	if len(p.Plans) != 0 || len(p.LeftOut) != 3 {
		t.Fatalf("got %+v", p)
	}
	container := p.LeftOut[0]
	const remove = "juju remove-machine -m prod:admin/web 0/lxd/0 --force"
	if container.Command != remove || strings.Contains(container.Reason, remove) {
		t.Errorf("got %#v", container.Refusal)
	}
	if !strings.HasSuffix(container.Sentence(), ": "+remove) {
		t.Errorf("got %s", container.Sentence())
	}
	if !slices.Equal(container.Likewise, []model.Key{machine("0/lxd/1")}) {
		t.Errorf("likewise %v", container.Likewise)
	}
	for i, want := range []string{
		"web/0 is waiting: it has no failed hook. It is held up by machine 1.",
		"Machine 2 is pending: only a machine whose provisioning failed can be retried.",
	} {
		if got := p.LeftOut[i+1].Sentence(); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestAKeyIsOfferedOnlyWhereItCanWork(t *testing.T) {
	w := newWorld()
	for subject, want := range map[model.Key]string{
		machine("1"): "retry provisioning", unit("db/0"): "rerun hook", machine("2"): "", {}: "",
	} {
		if got := keyNamed("r").Hint(w.Snapshot(), subject); got != want {
			t.Errorf("%v: got %q", subject, got)
		}
	}
	if p := w.propose("?", unit("db/0")); len(p.Plans) != 0 {
		t.Errorf("a key with no verb proposes %+v", p)
	}
	w.Meta.ActionsOff = "read-only"
	if hint := keyNamed("r").Hint(w.Snapshot(), machine("1")); hint != "" {
		t.Errorf("with actions off the hint is %q", hint)
	}
	if p := w.propose("r", machine("1")); p.Off == nil || len(p.Commands()) != 1 {
		t.Errorf("with actions off there should be a refusal and a command to copy: %+v", p)
	}
}
