package action

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"jtop/internal/juju"
	"jtop/model"
)

var _ API = struct {
	*juju.Conn
	Replacer
}{}

func TestActionsNeedALiveWritableModel(t *testing.T) {
	live := model.Link{State: model.Live}
	if off := Off(&model.Meta{Origin: model.FromController, Link: live}); off != nil {
		t.Error(off)
	}
	for want, meta := range map[string]model.Meta{
		"Actions are off: read-only.":          {Origin: model.FromController, Link: live, ActionsOff: "read-only"},
		"Actions are off: the link is stale.":  {Origin: model.FromController, Link: model.Link{State: model.Stale}},
		"Actions are off: this is saved data.": {Origin: model.FromRecording, Link: live},

		"Actions are off: there is no Juju API behind a namespace.": {Origin: model.FromCluster, Link: live},
	} {
		if off := Off(&meta); off == nil || off.Sentence() != want {
			t.Errorf("got %v, want %s", off, want)
		}
	}
}

func TestTheGate(t *testing.T) {
	w := newWorld()
	ask := func(verb model.Verb, target model.Key, hook string) model.Action {
		return model.Action{Verb: verb, Target: target, Hook: hook, Args: []string{"destroy-model"}}
	}
	withParams := ask(model.Retry, machine("1"), "")
	withParams.Params = map[string]string{"force": "yes"}
	for _, c := range []struct {
		asked   model.Action
		channel Channel
		want    string
	}{
		{ask(model.Resolve, unit("db/0"), "install"), ToController, "juju resolved -m prod:admin/web db/0"},
		{ask(model.Resolve, unit("db/0"), "start"), ToController, "db/0 now has a different error"},
		{ask(model.Resolve, unit("db/0"), "install"), ToTerminal, "resolve is not run in a terminal"},
		{ask(model.Shell, unit("db/0"), ""), ToController, "shell needs a terminal"},
		{ask("remove", unit("db/0"), "install"), ToController, "unknown action"},
		{ask("remove", unit("db/0"), "install"), ToTerminal, "unknown action"},
		{ask(model.Restart, machine("0"), ""), ToTerminal, "juju ssh -m prod:admin/web 0 sudo"},
		{ask(model.Restart, machine("5"), ""), ToTerminal, "the agent of machine 5 is not lost"},
		{withParams, ToController, "retry takes no parameter"},
	} {
		admitted, err := Admit(w.Snapshot(), c.asked, c.channel)
		got := admitted.Command()
		if refusal, refused := errors.AsType[*Refusal](err); refused {
			got = refusal.Reason
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%+v: got %s", c.asked, got)
		}
	}
	w.Meta.ActionsOff = "read-only"
	if _, err := Admit(w.Snapshot(), ask(model.Retry, machine("1"), ""), ToController); err == nil {
		t.Error("an action passed while they were off")
	}
}

// calls records the calls that these verbs make. It embeds API so that a new verb need not add to it.
type calls struct {
	API
	made []string
}

func (c *calls) RetryProvisioning(_ context.Context, machine string) error {
	c.made = append(c.made, "provision "+machine)
	return nil
}

func (c *calls) ResolveUnit(_ context.Context, unit string, retry bool) error {
	c.made = append(c.made, fmt.Sprintf("resolve %s, retry %t", unit, retry))
	return nil
}

func TestEachVerbMakesItsOwnCallAndNoOther(t *testing.T) {
	for verb, want := range map[model.Verb][]string{
		model.Retry:   {"provision x"},
		model.Resolve: {"resolve x, retry true"},
		model.Skip:    {"resolve x, retry false"},
		model.Shell:   nil,
		model.Restart: nil,
		"remove":      nil,
		"":            nil,
	} {
		api := &calls{}
		_, err := Send(t.Context(), api, model.Action{Verb: verb, Target: model.Key{ID: "x"}})
		if !slices.Equal(api.made, want) || (err == nil) != (want != nil) {
			t.Errorf("%q made %q, with %v", verb, api.made, err)
		}
	}
}
