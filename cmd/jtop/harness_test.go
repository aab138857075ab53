package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"jtop/internal/fixture"
	"jtop/internal/report"
)

// TestMain puts this very program on the PATH as jtop, for the scripts and the terminal tests.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"jtop": main}) }

// user is someone with a home of their own, and perhaps a client store.
type user struct {
	*testing.T
	home    string
	environ []string
}

func newUser(t *testing.T, store string) *user {
	home := t.TempDir()
	if store == "" {
		store = filepath.Join(home, "no-store")
	}
	return &user{t, home, []string{
		"HOME=" + home, "JUJU_DATA=" + store, "KUBECONFIG=" + filepath.Join(home, "no-kubeconfig"), "TMPDIR=" + home,
		"TERM=xterm-256color", "LANG=C.UTF-8", "PATH=" + filepath.SplitList(os.Getenv("PATH"))[0],
	}}
}

type result struct {
	code           int
	stdout, stderr string
}

func (u *user) pipe(stdin string, args ...string) result {
	var stdout, stderr strings.Builder
	h := host{stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr, environ: u.environ}
	code := run(u.Context(), args, h)
	return result{code, stdout.String(), stderr.String()}
}

func (u *user) run(args ...string) result { return u.pipe("", args...) }

// report runs a command that must succeed, for its JSON.
func (u *user) report(stdin string, args ...string) report.Document {
	u.Helper()
	r := u.pipe(stdin, append(args, "--format", "json")...)
	if r.code != exitOK {
		u.Fatalf("%v: exit %d: %s", args, r.code, r.stderr)
	}
	return u.decode(r.stdout)
}

func (u *user) decode(text string) report.Document {
	u.Helper()
	var d report.Document
	if err := json.Unmarshal([]byte(text), &d); err != nil {
		u.Fatalf("%v in %q", err, text)
	}
	return d
}

// problems writes each problem as "signature entities".
func problems(d report.Document) string {
	var all []string
	for _, p := range d.Problems {
		all = append(all, strings.TrimSpace(p.Signature+" "+strings.Join(p.Entities, ",")))
	}
	return strings.Join(all, "; ")
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts",
		Setup: func(env *testscript.Env) error {
			for name, path := range map[string]string{
				"HOME": "home", "JUJU_DATA": "juju", "KUBECONFIG": "kubeconfig", "XDG_CONFIG_HOME": "config",
			} {
				env.Setenv(name, filepath.Join(env.WorkDir, path))
			}
			return fixture.Backdate(env.WorkDir)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// "exits N ARGS" runs jtop and checks its exit code.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				code := 0
				if exit, failed := errors.AsType[*exec.ExitError](ts.Exec("jtop", args[1:]...)); failed {
					code = exit.ExitCode()
				}
				if strconv.Itoa(code) != args[0] {
					ts.Fatalf("exit code %d", code)
				}
			},
		},
	})
}
