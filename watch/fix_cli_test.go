//go:build unix

package watch

import (
	"strings"
	"testing"

	"jtop/internal/action"
	"jtop/model"
)

// fixableStandIn has a SAAS that fits web:db. A status gives the interface only of an endpoint that is in use.
func fixableStandIn(t *testing.T) standIn {
	j := relatedStandIn(t, "3.6.14")
	const saas = `"application-endpoints":{"far":{"endpoints":{"server":{"interface":"mysql","role":"provider"}}}},`
	status := strings.Join(j.read("status.sh"), "\n")
	j.does("status", strings.Replace(status, `"machines":`, saas+`"machines":`, 1))
	return j
}

func TestViaCLIFixes(t *testing.T) {
	t.Parallel()
	const echoes = `echo "invalid error-pages: $*"; echo 'WARNING the setting already has the value "cannot"' >&2`
	logErrors := map[string]string{"option": "log-level", "value": "error"}
	toFar := map[string]string{"endpoint": "db", "remote": "far:server"}
	for command, c := range map[string]struct {
		verb   model.Verb
		params map[string]string
	}{
		"trust -m prod:shop web":                     {action.Trust, nil},
		"config -m prod:shop web log-level=error":    {action.SetOption, logErrors},
		"config -m prod:shop web --reset error-page": {action.ResetOption, map[string]string{"option": "error-page"}},
		"integrate -m prod:shop web:db far:server":   {action.Relate, toFar},
	} {
		t.Run(string(c.verb), func(t *testing.T) {
			t.Parallel()
			j := fixableStandIn(t)
			s := j.live()
			planned := planWith(t, s, c.verb, application("web"), c.params)
			for script, note := range map[string]string{
				echoes: "requested: ",
				`echo 'ERROR permission denied' >&2; exit 1`:       "not done: ",
				`echo 'ERROR permission denied' >&2`:               "not done: ",
				`echo 'ERROR connection is shut down' >&2; exit 1`: "outcome unknown: ",
			} {
				j.does(planned.Args[0], script)
				err := s.Act(t.Context(), planned)
				if (err == nil) != (script == echoes) || !strings.HasPrefix(lastNote(s), note) {
					t.Errorf("after %s: got %v, and %q in the timeline", script, err, lastNote(s))
				}
			}
			wantEqual(t, "what was run", j.callsButStatus(), []string{command, command, command, command})
		})
	}
}

func TestViaCLIRunsNothingThatJujuWouldExposeOrMisread(t *testing.T) {
	t.Parallel()
	j := fixableStandIn(t)
	s := j.live()
	for _, c := range []struct {
		verb   model.Verb
		params map[string]string
	}{
		{action.SetOption, map[string]string{"option": "token", "value": "plum", "secret": "true"}},
		{action.SetOption, map[string]string{"option": "schedule", "value": "@daily"}},
		{action.RunAction, map[string]string{"action": "backup"}},
	} {
		wantError(t, s.Act(t.Context(), planWith(t, s, c.verb, application("web"), c.params)), "with --via-cli")
	}
	wantEqual(t, "what was run", len(j.callsButStatus()), 0)
}

func TestViaCLIValuesReachNoOutput(t *testing.T) {
	t.Parallel()
	j := fixableStandIn(t)
	kept := newOutputs(t)
	s := j.live(kept.options)
	kept.follow(s)

	j.does("config", prints(`{"application":"web","settings":{"size":{"value":"marker read"}}}`))
	options, err := s.Inspector().Options(t.Context(), "web")
	must(t, err)
	wantEqual(t, "the value", options[0].Value.Reveal(), "marker read")

	params := map[string]string{"option": "size", "value": "marker\nsent"}
	set := planWith(t, s, action.SetOption, application("web"), params)
	j.does("config", `:`)
	must(t, s.Act(t.Context(), set))
	for _, script := range []string{
		`echo "ERROR cannot use ${5#*=}" >&2; exit 1`,
		`printf '%s\n' 'ERROR option "size" expected int, got "marker\nsent"' >&2; exit 1`,
		`printf '%s\n' 'ERROR option "size" expected int, got "marker\nsent"' >&2`,
		`echo "ERROR cannot use ${5#*=}" >&2`,
	} {
		j.does("config", script)
		err := s.Act(t.Context(), set)
		wantError(t, err, "[redacted]")
		kept.add("an error", err.Error())
	}
	kept.wantNoMarker(s, "args=\"[config", "not done: set the option size")
}
