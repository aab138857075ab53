package diagnose

import (
	"fmt"
	"strings"
	"testing"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// adviceText is all that advice says, a part to a line.
func adviceText(a catalog.Advice) string {
	lines := []string{a.Title, a.Summary, a.Why, a.Check, a.Fix}
	for _, command := range a.Commands {
		lines = append(lines, command.Line)
	}
	return strings.Join(lines, "\n") + "\n"
}

// wantAdvice checks that the advice for an entity holds each part, and none of those that begin with "!".
func wantAdvice(t *testing.T, en *Engine, key model.Key, parts ...string) {
	t.Helper()
	advice, _ := en.Advice(key)
	text := adviceText(advice)
	for _, part := range parts {
		part, unwanted := strings.CutPrefix(part, "!")
		if strings.Contains(text, part) == unwanted {
			t.Errorf("%q should be there: %t, in\n%s", part, !unwanted, text)
		}
	}
}

func TestAnExceptionGivesTheCauseAndTheRow(t *testing.T) {
	const longApt = "Command '['apt-get', '--option=Dpkg::Options::=--force-confold', 'install', 'x']' " +
		"returned non-zero exit status 100."
	for name, c := range map[string]struct {
		exception             model.Exception
		cause, title, summary string
	}{
		"known": {
			model.Exception{
				Type: "OSError", Message: "[Errno 28] No space left on device: '/srv'", File: "src/charm.py", Line: 88,
			},
			"disk-full", "The disk is full", "install failed: No space left on device: '/srv' (charm.py:88)",
		},
		"a bug, whatever its frames mention": {
			model.Exception{Type: "KeyError", Message: "'port'", Lines: []string{"    run('resource-get', c['port'])"}},
			"charm-exception", "The charm has hit a bug", "install failed: KeyError: 'port'",
		},
		"chained": {
			model.Exception{
				Type: "lib.Failure", Message: "setup", Causes: []string{"socket.gaierror: Name or service not known"},
			},
			"host-unreachable", "A host name cannot be resolved", "install failed: Failure: setup",
		},
		"too long for a row": {
			model.Exception{Type: "subprocess.CalledProcessError", Message: longApt},
			"install-failed", "A package cannot be installed", "install failed: A package could not be installed with apt",
		},
		"no traceback": {
			model.Exception{Message: "giving up", Lines: []string{"E: Unable to locate package x", "giving up"}},
			"install-failed", "A package cannot be installed", "install failed: giving up",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(Options{})
			w.unit("db/0", "", "idle", installFailed)
			c.exception.Hook = "install"
			w.SetException(unitKey("db/0"), &c.exception)
			w.expect(t, 0, "error hook-failed-install db/0 < db")
			d := w.engine.Describe(w.engine.ProblemAt(0))
			if d.Cause != c.cause || d.Title != c.title || d.Summary != c.summary {
				t.Errorf("cause %q, title %q, summary %q", d.Cause, d.Title, d.Summary)
			}
			wantAdvice(t, w.engine, unitKey("db/0"),
				c.exception.Message, "juju resolved -m prod:admin/web db/0\n", "!does not say why", "!was read on")
		})
	}
}

func TestAnExceptionReadOnSomeUnitsIsSaidToBe(t *testing.T) {
	w := newWorld(Options{})
	for i := range 5 {
		w.unit(fmt.Sprint("db/", i), "", "idle", installFailed)
	}
	wantAdvice(t, w.after(0), unitKey("db/0"), "does not say why", "!often", "!ikely")
	for _, id := range []string{"db/1", "db/2"} {
		w.SetException(unitKey(id), &model.Exception{Hook: "install", Type: "KeyError", Message: "'port'"})
	}
	wantAdvice(t, w.after(0), unitKey("db/0"), "\non another unit, install failed: KeyError", "read on 2 of the 5 units")
	wantAdvice(t, w.engine, unitKey("db/1"), "\ninstall failed: KeyError", "read on 2 of the 5 units")
}

func TestTheOtherSideComesFromTheRelation(t *testing.T) {
	const failed = `error: hook failed: "certificates-relation-changed" for dashboard:certificates`
	w, unit := newWorld(Options{}), unitKey("dashboard/0")
	w.unit("dashboard/0", "", "idle", failed)
	wantAdvice(t, w.after(0), unit, "!with dashboard", "!at dashboard")

	w.unit("vault/0", "", "idle", "active")
	w.integrate("dashboard:certificates", "vault:certificates")
	wantAdvice(t, w.after(0), unit, "relation with vault", "!with dashboard", "!likely root")

	w.unit("vault/0", "", "idle", "blocked: Unit is sealed")
	wantAdvice(t, w.after(0), unit, "The likely root is vault (Vault is sealed).")
	root, hook := w.engine.Describe(w.engine.ProblemAt(0)), w.engine.Describe(w.engine.ProblemAt(1))
	if hook.CausedBy != root.ID || root.CausedBy != "" {
		t.Errorf("the hook is caused by %q, and %q by %q", hook.CausedBy, root.ID, root.CausedBy)
	}
}
