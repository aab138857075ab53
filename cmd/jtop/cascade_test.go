package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jtop/internal/sim"
	"jtop/internal/sim/scenario"
)

// cause is what a JSON report says of why a problem is there, under the keys that scripts read.
type cause struct {
	ID, Signature, Title, Why    string
	Cause                        string
	CausedBy                     string `json:"caused_by"`
	Entities, Affected, Commands []string
	Exception                    *struct {
		Type, Message, File, Function string
		Line                          int
		Traceback                     []string
	}
	Links []struct {
		From, To, Endpoint string
		Certain            bool
	}
}

func (u *user) causes(r result, wantCode int) []cause {
	u.Helper()
	var d struct{ Problems []cause }
	if err := json.Unmarshal([]byte(r.stdout), &d); err != nil || r.code != wantCode {
		u.Fatalf("%v in %+v", err, r)
	}
	return d.Problems
}

func playCascade(t *testing.T) (*user, *sim.Controller) {
	t.Helper()
	store := t.TempDir()
	run, err := scenario.Start("cascade", 1, store)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := run.Close(); err != nil {
			t.Error(err)
		}
	})
	return newUser(t, store), run.Controller
}

// byApplication files the scenario's four problems under the application that each is about.
func byApplication(t *testing.T, causes []cause) map[string]cause {
	t.Helper()
	found := map[string]cause{}
	for _, c := range causes {
		app, _, _ := strings.Cut(c.Entities[0], "/")
		found[app] = c
	}
	apps := slices.Sorted(maps.Keys(found))
	if len(causes) != 4 || strings.Join(apps, " ") != "designate grafana octavia vault" {
		t.Fatalf("%d problems, about %v", len(causes), apps)
	}
	return found
}

func checkSealedVault(t *testing.T, vault cause) {
	t.Helper()
	want := map[string]string{
		"keystone": "vault", "ovn-central": "vault", "ovn-chassis": "vault", "ceph-osd": "vault",
		"glance": "keystone", "cinder": "keystone", "neutron-api": "keystone", "placement": "keystone",
		"openstack-dashboard": "keystone", "nova-cloud-controller": "keystone",
		"neutron-api-plugin-ovn": "ovn-central", "ceph-mon": "ceph-osd", "ceph-fs": "ceph-mon", "cinder-ceph": "ceph-mon",
	}
	waitsFor, how := map[string]string{}, map[string]string{}
	for _, link := range vault.Links {
		waitsFor[link.From] = link.To
		how[link.From] = fmt.Sprint(link.Endpoint, " ", link.Certain)
	}
	if d := cmp.Diff(want, waitsFor); d != "" {
		t.Errorf("links:\n%s", d)
	}
	for app, named := range map[string]string{
		"keystone": "certificates", "ceph-osd": "secrets-storage", "placement": "identity-service",
	} {
		if how[app] != named+" true" {
			t.Errorf("the message of %s names its link, which reads %q", app, how[app])
		}
	}
	for app := range want {
		if !slices.Contains(vault.Affected, app+"/0") {
			t.Errorf("%s/0 is not among the affected: %v", app, vault.Affected)
		}
	}
}

func checkFaultsBesideVault(t *testing.T, found map[string]cause) {
	t.Helper()
	const integrate = "designate:coordinator-memcached memcached:cache"
	for app, words := range map[string][2]string{
		"designate": {"juju integrate ", integrate},
		"octavia":   {"juju config ", "octavia lb-mgmt-issuing-cacert"},
		"grafana":   {"juju resolve", "grafana/0"},
	} {
		c := found[app]
		isWanted := func(command string) bool {
			return strings.HasPrefix(command, words[0]) && strings.Contains(command, words[1])
		}
		if !slices.ContainsFunc(c.Commands, isWanted) {
			t.Errorf("%s: no command has %q in %q", app, words, c.Commands)
		}
		if c.CausedBy != "" || len(c.Links) > 0 {
			t.Errorf("%s is joined to another fault: %+v", app, c)
		}
	}
	if commands := strings.Join(found["designate"].Commands, "\n"); strings.Contains(commands, "<") {
		t.Errorf("a placeholder is left in %q", commands)
	}
	hook := found["grafana"]
	if hook.Exception == nil {
		t.Fatalf("no exception: %+v", hook)
	}
	x := hook.Exception
	got := fmt.Sprintf("%s: %s (%s:%d %s)", x.Type, x.Message, filepath.Base(x.File), x.Line, x.Function)
	if got != "OSError: [Errno 28] No space left on device (charm.py:73 _on_config_changed)" || hook.Cause == "" {
		t.Errorf("the exception is %q, and its cause %q", got, hook.Cause)
	}
}

func TestTheCascadeScenarioHasFourCauses(t *testing.T) {
	for name, c := range map[string]struct {
		args []string
		code int
	}{
		"status": {[]string{"status"}, exitOK},
		"wait":   {[]string{"wait", "--error-grace", "1ms"}, exitFailed},
	} {
		t.Run(name, func(t *testing.T) {
			u, _ := playCascade(t)
			recording := filepath.Join(u.home, "run.jsonl")
			live := u.causes(u.run(append(c.args, "--format", "json", "--record", recording)...), c.code)
			found := byApplication(t, live)
			checkSealedVault(t, found["vault"])
			checkFaultsBesideVault(t, found)

			replayed := u.causes(u.run("status", "--format", "json", "--from", recording), exitOK)
			if d := cmp.Diff(live, replayed); d != "" {
				t.Errorf("the recording gives other causes:\n%s", d)
			}
		})
	}
}

func TestReadingACharmsOptionsLeaksNoValue(t *testing.T) {
	u, controller := playCascade(t)
	for _, format := range reportFormats {
		debug, recording := filepath.Join(u.home, format+".log"), filepath.Join(u.home, format+".jsonl")
		r := u.run("status", "--format", format, "--debug", debug, "--record", recording)
		for what, c := range map[string]struct{ output, shows string }{
			"report":    {r.stdout + r.stderr, "signs each load balancer"},
			"recording": {readFile(t, recording), "lb-mgmt-issuing-ca-key-passphrase"},
			"debug log": {readFile(t, debug), "Application.Get"},
		} {
			if !strings.Contains(c.output, c.shows) {
				t.Errorf("%s: the %s lacks %q", format, what, c.shows)
			}
			if strings.Contains(c.output, sim.ConfigSecret) {
				t.Errorf("%s: the %s has a config value", format, what)
			}
		}
	}
	if controller.Count("CharmInfo") == 0 {
		t.Error("no charm was read")
	}
}
