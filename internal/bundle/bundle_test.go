package bundle

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jtop/internal/archive"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/fixture"
)

const agentLine = "2026-01-01 09:00:00 INFO juju.cmd supercommand.go:56 running jujud\n"

// statusOf has one unit of app on machine 0. It is a table if it has no time.
func statusOf(name, app, timeOfDay string) string {
	if timeOfDay == "" {
		return "Model  Controller  Cloud/Region  Version  SLA          Timestamp\n" +
			name + "   lxd         localhost     3.6.5    unsupported  23:00:00Z\n\n" +
			"Unit   Workload  Agent  Machine  Public address  Ports  Message\n" +
			app + "/0*  active    idle   0\n"
	}
	return fmt.Sprintf(`{"model": {"name": %q, "controller": "lxd"}, "machines": {"0": {}},
		"applications": {%q: {"units": {"%[2]s/0": {"machine": "0",
			"workload-status": {"current": "active", "since": "01 Jan 2026 08:00:00Z"}}}}},
		"controller": {"timestamp": %q}}`, name, app, timeOfDay)
}

func readFolder(t *testing.T, files map[string]string) *Bundle {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := fixture.Backdate(dir); err != nil {
		t.Fatal(err)
	}
	b, err := Read(t.Context(), []archive.Input{{Path: dir}}, Options{Catalog: catalog.Builtin()})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestFilesAreSortedIntoModels(t *testing.T) {
	const pods = "sos_commands/kubernetes/pods/kubectl_--namespace_"
	shop, blog := statusOf("shop", "db", "10:00:00Z"), statusOf("blog", "wp", "10:00:00Z")
	for name, test := range map[string]struct {
		files map[string]string
		want  string
	}{
		"the newest copy with times is the best": {
			map[string]string{
				"a-status.txt": statusOf("shop", "db", ""), "b-status.json": statusOf("shop", "db", "11:00:00Z"),
				"c-status.json": shop, "d-status.json": shop[:len(shop)/2],
			},
			"lxd:shop from b-status.json:",
		},
		"a machine's logs go with its units": {
			map[string]string{
				"shop-status.json": shop, "blog-status.json": blog,
				"h/var/log/juju/machine-0.log": agentLine, "h/var/log/juju/unit-wp-0.log": agentLine,
			},
			"lxd:blog from blog-status.json: h/var/log/juju/machine-0.log h/var/log/juju/unit-wp-0.log; " +
				"lxd:shop from shop-status.json:",
		},
		"a machine that could be either's is neither's": {
			map[string]string{"shop-status.json": shop, "blog-status.json": blog, "var/log/juju/machine-0.log": agentLine},
			" from : var/log/juju/machine-0.log; lxd:blog from blog-status.json:; lxd:shop from shop-status.json:",
		},
		"another model's machine is not given to the only status": {
			map[string]string{"status.json": shop, "var/log/juju/unit-wp-0.log": agentLine},
			" from : var/log/juju/unit-wp-0.log; lxd:shop from status.json:",
		},
		"a crashdump's logs are not its controller's": {
			map[string]string{
				"juju_status.yaml": shop, "juju_status_controller.yaml": statusOf("controller", "controller", "10:00:00Z"),
				"debug_log.txt": agentLine, "0/baremetal/var/log/juju/machine-0.log": agentLine,
			},
			"lxd:controller from juju_status_controller.yaml:; " +
				"lxd:shop from juju_status.yaml: 0/baremetal/var/log/juju/machine-0.log debug_log.txt",
		},
		"a pod that is only named like a unit makes no model": {
			map[string]string{
				pods + "kube-system_logs_csi-0": "started on juju-1a2b3c-5\n", pods + "shop_logs_db-0": agentLine,
			},
			"shop from : " + pods + "shop_logs_db-0",
		},
		"equal logs of two units are no copies": {
			map[string]string{"unit-db-0.log": agentLine, "unit-db-1.log": agentLine, "again/unit-db-1.log": agentLine},
			" from : again/unit-db-1.log unit-db-0.log",
		},
	} {
		var models []string
		for _, m := range readFolder(t, test.files).Models {
			text := m.Name + " from " + m.Status.Meta.File + ":"
			for _, log := range m.LogFiles {
				text += " " + log.File
			}
			models = append(models, text)
		}
		if got := strings.Join(models, "; "); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestALogIsOpenedAgainAsItWasScanned(t *testing.T) {
	const name = "var/log/pods/shop_db-0_1/charm/0.log"
	b := readFolder(t, map[string]string{
		name: strings.Repeat("2026-01-01T09:00:00.1Z stdout F "+agentLine, 2), "etc/secret.log": agentLine,
	})
	var text []byte
	keep := func(r io.Reader) (err error) {
		text, err = io.ReadAll(r)
		return err
	}
	if err := b.Open(t.Context(), name, keep); err != nil || string(text) != agentLine+agentLine {
		t.Errorf("%q, %v", text, err)
	}
	if err := b.Open(t.Context(), "etc/secret.log", keep); err == nil {
		t.Error("a file that is not on the allow-list was opened")
	}
}

func TestOnlyADateInUTCIsTheCaptureTime(t *testing.T) {
	for date, want := range map[string]string{
		"Mon Jan  5 09:58:00 UTC 2026\n":    "2026-01-05 10:00:00",
		"Mon 05 Jan 2026 09:58:00 AM UTC\n": "2026-01-05 10:00:00",
		"Mon Jan  5 09:58:00 CST 2026\n":    "2026-01-01 10:00:00",
	} {
		b := readFolder(t, map[string]string{
			"sos_commands/date/date": date, "sos_commands/juju/juju_status": statusOf("shop", "db", "10:00:00Z"),
		})
		if got := b.Models[0].Status.Meta.AsOf.Format(time.DateTime); got != want || len(b.Account.Notices) > 0 {
			t.Errorf("%q: as of %s, with notices %q", date, got, b.Account.Notices)
		}
	}
}
