package juju

import (
	"bytes"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"jtop/internal/sim"
)

func TestAReaderLearnsACharmAndNoValue(t *testing.T) {
	for _, version := range sim.Versions() {
		t.Run(string(version), func(t *testing.T) {
			controller, e := startSim(t, sim.Options{Version: version})
			controller.SetAccess(sim.Read)
			m := controller.Model()
			m.SetCharm("blog", sim.Charm{
				Name:      "wordpress",
				Revision:  7,
				Endpoints: []sim.CharmEndpoint{{Name: "db", Interface: "mysql", Role: "requirer", Limit: 1}},
				Options: []sim.CharmOption{
					{Name: "port", Type: "int", Description: "Where it listens.", Default: 80},
					{Name: "token"},
					{Name: "hostname"},
				},
				Actions: []sim.CharmAction{{Name: "backup", Description: "Back up."}},
			})
			m.SetOption("blog", "port", 80)
			m.SetOption("blog", "token", sim.ConfigSecret)
			var log bytes.Buffer
			planted := 0
			conn := e.connect(t, Options{
				Log: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})),
				onReply: func(method string, reply message) {
					if method != "Ping" && bytes.Contains(bytes.Join(reply, nil), []byte(sim.ConfigSecret)) {
						planted++
					}
				},
			})

			info, err := conn.CharmInfo(t.Context(), "ch:amd64/jammy/wordpress-7")
			check(t, err)
			wantEqual(t, "URL", info.URL, "ch:amd64/jammy/wordpress-7")
			wantEqual(t, "endpoint", info.Meta.Requires["db"], CharmEndpoint{"mysql", 1, "global"})
			wantEqual(t, "option", info.Options["port"], CharmOption{"int", "Where it listens."})
			wantEqual(t, "action", info.Actions.Specs["backup"].Description, "Back up.")
			sources, err := conn.OptionSources(t.Context(), "blog")
			check(t, err)
			wantEqual(t, "sources", fmt.Sprint(sources), "map[admin-password:user hostname:unset port:default token:user]")
			_, err = conn.CharmInfo(t.Context(), "ch:gone-1")
			wantEqual(t, "an unknown charm", outcome(err), "refused")

			conn.Close()
			wantEqual(t, "replies with the secret", planted, 2)
			wantEqual(t, "the calls are logged", strings.Contains(log.String(), "Application.Get"), true)
			kept := fmt.Sprintf("%+v %v %s", info, sources, &log)
			wantEqual(t, "the secret is kept", strings.Contains(kept, sim.ConfigSecret), false)
		})
	}
}

func TestABadReplyAboutACharmCostsOnlyThatCall(t *testing.T) {
	const sound = `"response":{"application":"db","meta":{"name":"db"},`
	for name, c := range map[string]struct{ answer, says string }{
		"huge":            {sound + `"x":"` + strings.Repeat("planted ", maxCharmReply/8) + `"}`, "limit of 4 MiB"},
		"empty":           {`"response":{}`, "does not understand"},
		"a string":        {`"response":"planted"`, "unexpected string"},
		"a bare value":    {sound + `"config":{"key":"planted"}}`, `unexpected string at "/response/config/key"`},
		"broken JSON":     {sound + `"config":{"key":{"value":planted}}}`, "invalid JSON"},
		"no access":       {`"error":"permission denied","error-code":"unauthorized access"`, "permission denied"},
		"not implemented": {`"error":"no such request","error-code":"not implemented"`, "; run `juju "},
	} {
		t.Run(name, func(t *testing.T) {
			conn := connectForCharms(t, c.answer)
			_, infoErr := conn.CharmInfo(t.Context(), "ch:db-1")
			_, sourcesErr := conn.OptionSources(t.Context(), "db")
			for _, err := range []error{infoErr, sourcesErr} {
				if text := fmt.Sprint(err); !strings.Contains(text, c.says) || strings.Contains(text, "planted") {
					t.Errorf("got %.300q, want %q and no value", text, c.says)
				}
			}
			_, err := conn.FullStatus(t.Context())
			check(t, err)
		})
	}
}

func TestOptionSourcesRepeatNoValue(t *testing.T) {
	refusal := `"error":"option \"port\" expected int, got \"a \\\"planted\\\" value\""`
	_, err := connectForCharms(t, refusal).OptionSources(t.Context(), "db")
	wantEqual(t, "refusal", fmt.Sprint(err), "option [redacted] expected int, got [redacted]")

	odd := `"response":{"application":"db","config":{"a":{"source":"planted"},"b":{"source":"unset"}}}`
	sources, err := connectForCharms(t, odd).OptionSources(t.Context(), "db")
	check(t, err)
	wantEqual(t, "sources", fmt.Sprint(sources), "map[b:unset]")
}

// connectForCharms connects to a controller that has a status, and one answer to all else.
func connectForCharms(t *testing.T, answer string) *Conn {
	_, e, opts := serveTLS(t, scripted(func(call scriptedCall) string {
		switch call.Method {
		case "Login":
			return strings.Replace(welcome, "[{", `[{"name":"Charms","versions":[7]},{`, 1)
		case "FullStatus":
			return `"response":{"model":{"name":"m"}}`
		}
		return answer
	}))
	return e.connect(t, opts)
}
