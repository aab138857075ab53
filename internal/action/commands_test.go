package action

import (
	"errors"
	"strings"
	"testing"

	"jtop/internal/fixture/usage"
	"jtop/model"
)

// commandsOf gives a verb's command for a subject, or what it suggests instead, and what it suggests if ssh fails.
func commandsOf(snap *model.Snapshot, record Record, subject model.Key) []string {
	plan, err := New(snap, record.Verb, subject, exampleParams(record.Verb))
	if refusal, refused := errors.AsType[*Refusal](err); refused {
		return []string{refusal.Command}
	}
	if record.advise == nil {
		return plan.Commands()
	}
	return []string{plan.Command(), record.advise(&snap.Meta, "Permission denied (publickey).").Command}
}

// commandsIn gives a verb's commands for every subject that a kind of model can have.
func commandsIn(m usage.Model, record Record) []string {
	w := newWorld()
	w.Meta.Version, w.Meta.Type = m.Version, m.Type
	snap := w.Snapshot()
	var lines []string
	for e := range snap.All() {
		if m.Type == "iaas" || !e.Kind.IsMachine() {
			lines = append(lines, commandsOf(snap, record, e.Key)...)
		}
	}
	return lines
}

func TestEveryVerbsCommandWorksInEveryRelease(t *testing.T) {
	for _, record := range records() {
		hasCommand := false
		for _, m := range usage.Models() {
			for _, line := range commandsIn(m, record) {
				hasCommand = hasCommand || line != ""
				if err := m.Check(line); err != nil {
					t.Errorf("%q in %+v: %v", line, m, err)
				}
			}
		}
		if !hasCommand {
			t.Errorf("no subject has a command for %s", record.Verb)
		}
	}
}

func TestAValueThatJuju2WouldTrimIsPiped(t *testing.T) {
	for version, piped := range map[string]bool{"2.9.47": true, "3.6.14": false} {
		w := newWorld()
		w.Meta.Version, w.Meta.Origin = version, model.FromCLI
		web := model.Key{Kind: model.Application, ID: "web"}
		plan, err := New(w.Snapshot(), SetOption, web, map[string]string{ParamOption: "motd", ParamValue: "hello\n"})
		if err != nil {
			t.Fatal(err)
		}
		_, err = Admit(w.Snapshot(), plan.Action, ToController)
		if command := plan.Commands()[0]; strings.HasSuffix(command, "=@/dev/stdin") != piped || (err != nil) != piped {
			t.Errorf("on %s: got %q, %v", version, command, err)
		}
	}
}

func exampleParams(verb model.Verb) map[string]string {
	return map[model.Verb]map[string]string{
		Relate:      {ParamEndpoint: "db", ParamRemote: "db:database"},
		SetOption:   {ParamOption: "port", ParamValue: "80"},
		ResetOption: {ParamOption: "port"},
		RunAction:   {ParamAction: "backup", ParamParameters: `{"full":true}`},
	}[verb]
}
