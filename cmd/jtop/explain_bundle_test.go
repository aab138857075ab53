package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jtop/internal/archive"
	"jtop/internal/fixture"
	"jtop/internal/report"
)

// tree is the files of a bundle by name. One whose content is "-> target" is a symbolic link.
type tree map[string]string

func (tr tree) names() []string { return slices.Sorted(maps.Keys(tr)) }

func (tr tree) with(more tree) tree {
	all := maps.Clone(tr)
	maps.Copy(all, more)
	return all
}

func (tr tree) folder(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range tr {
		at := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(at), 0o700)
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			err = errors.Join(err, os.Symlink(target, at))
		} else {
			err = errors.Join(err, os.WriteFile(at, []byte(text), 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	check(t, fixture.Backdate(dir))
	return dir
}

// tarGz has the members in the reverse of a folder's order.
func (tr tree) tarGz(t *testing.T) string {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	w := tar.NewWriter(compressed)
	var err error
	for _, name := range slices.Backward(tr.names()) {
		if target, isLink := strings.CutPrefix(tr[name], "-> "); isLink {
			err = errors.Join(err, w.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target}))
			continue
		}
		err = errors.Join(err, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(tr[name]))}))
		_, _ = io.WriteString(w, tr[name]) // Close fails too
	}
	if err := errors.Join(err, w.Close(), compressed.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// zip turns links into copies, as the zip command does.
func (tr tree) zip(t *testing.T) string {
	flat := tree{}
	for name, text := range tr {
		target, isLink := strings.CutPrefix(text, "-> ")
		if !isLink {
			flat[name] = text
			continue
		}
		for other := range tr {
			if rest, isUnder := strings.CutPrefix(other, path.Join(path.Dir(name), target)); isUnder {
				flat[name+rest] = tr[other]
			}
		}
	}
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range flat.names() {
		member, err := w.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(member, flat[name]) // Close fails too
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

// explainEveryWay checks that a folder, a tar.gz, a zip, a pipe and a nest of them agree, and returns the report.
func explainEveryWay(t *testing.T, tr tree) report.Document {
	t.Helper()
	u := newUser(t, "")
	packed := tree{"a.tar.gz": tr.tarGz(t), "a.zip": tr.zip(t)}.folder(t)
	want := u.report("", "explain", tr.folder(t))
	for way, got := range map[string]report.Document{
		"tar.gz": u.report("", "explain", packed+"/a.tar.gz"),
		"zip":    u.report("", "explain", packed+"/a.zip"),
		"nest":   u.report(tree{"job/dump.tar.gz": tr.tarGz(t)}.zip(t), "explain"),
	} {
		if way == "zip" {
			got.Read.Skipped = want.Read.Skipped // its links are copies
		}
		exported := cmp.FilterPath(func(p cmp.Path) bool {
			field, isField := p.Last().(cmp.StructField)
			return isField && field.Name()[0] >= 'a'
		}, cmp.Ignore())
		if diff := cmp.Diff(want, got, exported); diff != "" {
			t.Errorf("the folder and the %s differ:\n%s", way, diff)
		}
	}
	return want
}

// savedYAML is a status of machines 0 and 1, with a unit of app on the first.
func savedYAML(name, app, state, message, machine1 string) string {
	return fmt.Sprintf(`model:
  name: %s
  type: iaas
  controller: lxd
  version: 3.6.5
machines:
  "0":
    juju-status: {current: started, since: 01 Jan 2026 08:00:00Z}
  "1":
    juju-status: {current: %[5]s, since: 01 Jan 2026 08:00:00Z}
applications:
  %[2]s:
    charm: %[2]s
    units:
      %[2]s/0:
        workload-status:
          current: %[3]s
          message: '%[4]s'
          since: 01 Jan 2026 09:00:00Z
        juju-status: {current: idle, since: 01 Jan 2026 09:00:00Z}
        machine: "0"
controller:
  timestamp: 10:00:00Z
`, name, app, state, message, machine1)
}

func failedStatus(name, app string) string {
	return savedYAML(name, app, "error", `hook failed: "install"`, "started")
}

func failedInstall(app, exception string) string {
	var log strings.Builder
	for _, line := range []string{
		"Traceback (most recent call last):", `  File "./src/charm.py", line 9, in install`, "    start()", exception,
	} {
		fmt.Fprintf(&log, "2026-01-01 09:00:00 WARNING unit.%s/0.install logger.go:60 %s\n", app, line)
	}
	return log.String() + "2026-01-01 09:00:00 ERROR juju.worker.uniter.operation runhook.go:180 " +
		`hook "install" (via hook dispatching script: dispatch) failed: exit status 1` + "\n"
}

const (
	diskFull     = "OSError: [Errno 28] No space left on device"
	cloudInitLog = "Cloud-init v. 24.1 running 'modules:final' at Thu, 01 Jan 2026 08:00:30 +0000.\n" +
		"Attempt 5 to download agent binaries from 'https://10.0.0.1:17070/model/x/tools/3.6.5-ubuntu-amd64'...\n" +
		"curl: (7) Failed to connect to 10.0.0.1 port 17070: No route to host\n" +
		"Download failed, retrying in 15s\n"
)

func expectEvidence(t *testing.T, p report.Problem, place, text string) {
	t.Helper()
	has := func(quote report.Line) bool {
		return strings.HasPrefix(quote.String(), place) && strings.Contains(quote.Text, text)
	}
	if !slices.ContainsFunc(p.Quotes, has) {
		t.Errorf("no %q at %s in %q", text, place, p.Quotes)
	}
	if len(p.Quotes) != len(p.Evidence) {
		t.Errorf("of %q, only %q have their places", p.Evidence, p.Quotes)
	}
}

func expectProblems(t *testing.T, d report.Document, want string) {
	t.Helper()
	if got := problems(d); got != want {
		t.Fatalf("problems are %q, not %q", got, want)
	}
}

func TestACrashdumpsLogGivesAFailedHookItsException(t *testing.T) {
	d := explainEveryWay(t, tree{
		"id/juju_status.yaml":                          failedStatus("shop", "db"),
		"id/model_config.yaml":                         "ERROR PLANTED: no space left on device",
		"id/0/baremetal/var/log/juju/unit-db-0.log":    failedInstall("db", diskFull),
		"id/0/baremetal/var/log/cloud-init-output.log": cloudInitLog, // and yet it started
		"id/db_0":     "-> 0/baremetal",
		"id/10.0.0.5": "-> 0/baremetal",
	})
	expectProblems(t, d, "hook-failed-install db/0")
	p := d.Problems[0]
	if p.Exception == nil || p.Exception.Type != "OSError" || p.Cause == nil || p.Count != 1 || p.Model != "lxd:shop" {
		t.Errorf("%+v", p)
	}
	expectEvidence(t, p, "juju_status.yaml:18: ", "hook failed")
	expectEvidence(t, p, "0/baremetal/var/log/juju/unit-db-0.log:", "No space left")
	if len(d.Models) > 0 || len(d.Notices) > 0 || strings.Contains(fmt.Sprint(d), "PLANTED") {
		t.Errorf("%+v", d)
	}
}

func TestAMachineThatNeverStartedGetsItsReason(t *testing.T) {
	const refused = "controller-0: 2026-01-01 08:00:10 ERROR juju.worker.provisioner " +
		`cannot start instance for machine "1": cannot run instance: Quota exceeded for cores: Requested 4` + "\n"
	status := savedYAML("shop", "db", "active", "", "pending")
	for _, test := range []struct{ file, text, signature, reason string }{
		{"1/baremetal/var/log/cloud-init-output.log", cloudInitLog, "stuck-waiting-for-machine", "No route to host"},
		{"debug_log.txt", refused, "cloud-quota-exceeded", "Quota exceeded"},
	} {
		d := explainEveryWay(t, tree{"juju_status.yaml": status, test.file: test.text})
		expectProblems(t, d, test.signature+" 1")
		expectEvidence(t, d.Problems[0], test.file+":", test.reason)
	}
}

func TestASosreportsLogsGoToTheModelThatHasTheirUnits(t *testing.T) {
	const status = "sosreport-h/sos_commands/juju/juju_status_-m_lxd_"
	d := explainEveryWay(t, tree{
		status + "blog_--format_json":              savedYAML("blog", "wp", "blocked", "missing relation: db", "started"),
		status + "shop_--format_json":              failedStatus("shop", "db"),
		status + "admin.shop":                      "{}\nERROR model not found\n",
		status + "gone_--format_json":              "{}\nERROR permission denied\n",
		"sosreport-h/sos_commands/date/date_--utc": "Mon Jan  5 09:58:00 UTC 2026\n",
		"sosreport-h/var/log/juju/unit-db-0.log":   "-> ../../../sos_strings/juju/var.log.juju.unit-db-0.log.tailed",

		"sosreport-h/sos_strings/juju/var.log.juju.unit-db-0.log.tailed": failedInstall("db", diskFull),
	})
	expectProblems(t, d, "hook-failed-install db/0; blocked-missing-relation wp/0")
	var models []string
	for _, m := range d.Models {
		models = append(models, fmt.Sprint(m.Model.Name, " ", m.Stale, " ", len(m.Problems)))
	}
	if want := []string{"shop false 1", "gone true 0", "blog false 1"}; !slices.Equal(models, want) {
		t.Errorf("models are %q", models)
	}
	p := d.Problems[0]
	if p.Exception == nil || p.Model != "lxd:shop" || *p.Seconds != (4*24+1)*3600 {
		t.Errorf("%+v, for %d s", p, *p.Seconds)
	}
	if !strings.Contains(fmt.Sprint(d.Notices), "lxd:gone: its status could not be collected: ERROR permission denied") {
		t.Errorf("notices are %q", d.Notices)
	}
}

func TestModelsOfOneNameFromTwoJobsStayApart(t *testing.T) {
	d := explainEveryWay(t, tree{
		"a/status.yaml": failedStatus("testing", "db"), "a/unit-db-0.log": failedInstall("db", diskFull),
		"b/status.yaml": failedStatus("testing", "wp"), "b/unit-wp-0.log": failedInstall("wp", "KeyError: 'port'"),
	})
	expectProblems(t, d, "hook-failed-install db/0; hook-failed-install wp/0")
	if a, b := d.Problems[0], d.Problems[1]; a.Exception == nil || b.Exception == nil || a.Model == b.Model {
		t.Errorf("%+v", d.Problems)
	}
}

func TestAK8sCrashdumpsDescriptionsExplainItsUnits(t *testing.T) {
	status := savedYAML("shop", "web", "waiting", "installing agent", "started")
	d := explainEveryWay(t, tree{
		"shop/juju-status.yaml": strings.Replace(status, "iaas", "caas", 1),
		"shop/pod/describe-web-0.txt": "Name:  web-0\nNamespace:  shop\nNode:  <none>\n" +
			"Annotations:  unit.juju.is/id: web/0\nStatus:  Pending\nContainers:\n  charm:\n    Environment:\n" +
			"      A:  PLANTED\nConditions:\n  PodScheduled  False\nEvents:\n" +
			"  Warning  FailedScheduling  50m  default-scheduler  0/1 nodes are available: 1 Insufficient memory.\n",
		"shop/pod/web-0.log":                 "",
		"kube-system/pod/coredns-5d-x7.log":  "[ERROR] no space left on device\n",
		"shop/configmap/describe-config.txt": "PLANTED",
	})
	expectProblems(t, d, "k8s-unschedulable web/0")
	expectEvidence(t, d.Problems[0], "shop/pod/describe-web-0.txt:13: ", "Insufficient memory")
	if len(d.Models) > 0 || strings.Contains(fmt.Sprint(d), "PLANTED") {
		t.Errorf("%+v", d)
	}
}

func TestNamedFilesAreReadInAnyOrder(t *testing.T) {
	u := newUser(t, "")
	dir := tree{"saved": failedStatus("shop", "db"), "token.dat": failedInstall("db", diskFull)}.folder(t)
	one, other := u.run("explain", dir+"/saved", dir+"/token.dat"), u.run("explain", dir+"/token.dat", dir+"/saved")
	if one != other || !strings.Contains(one.stdout, "token.dat:") || !strings.Contains(one.stdout, "saved:18: ") {
		t.Errorf("%+v\n%+v", one, other)
	}
}

func TestTheReportSaysWhatWasReadAndWhatIsMissing(t *testing.T) {
	outside := tree{"unit-db-0.log": failedInstall("db", diskFull)}.folder(t)
	dir := tree{
		"juju_status.yaml": failedStatus("shop", "db"), "storage.yaml": "", "debug_log.txt": "",
		"0/baremetal/var/log/juju/unit-db-0.log":    "-> " + outside + "/unit-db-0.log",
		"0/baremetal/var/log/juju/machine-0.log.gz": "\x1f\x8b\x00 is no gzip header",
	}.folder(t)
	text := newUser(t, "").run("explain", dir).stdout
	for _, want := range []string{
		"Read 1 file: 1 status\n", "Skipped 4 files: 1 empty, 1 linked to elsewhere, 1 not on the allow-list, 1 unreadable",
		"machine-0.log.gz could not be read: it is damaged", "unit-db-0.log is a link",
		"the log of db/0 is missing", "over 5 MB",
	} {
		if !strings.Contains(text, want) || strings.Contains(text, "No space left") {
			t.Errorf("no %q, or a link was followed, in\n%s", want, text)
		}
	}
}

func TestACutBundleGivesWhatWasRead(t *testing.T) {
	var filler strings.Builder
	for i := range 20000 {
		fmt.Fprintln(&filler, i*i)
	}
	status := tree{"juju_status.yaml": failedStatus("shop", "db")}
	for _, packed := range []string{
		status.with(tree{"a": filler.String()}).tarGz(t), status.with(tree{"z": filler.String()}).zip(t),
	} {
		d := newUser(t, "").report(packed[:len(packed)/2], "explain")
		expectProblems(t, d, "hook-failed-install db/0")
		if !slices.Contains(d.Notices, "standard input could not be read in full: it is cut short") {
			t.Errorf("notices are %q", d.Notices)
		}
	}
}

func TestALogThatIsCutGivesItsStart(t *testing.T) {
	log := failedInstall("db", diskFull)
	for i := range 2000 {
		log += fmt.Sprintln(i * i)
	}
	packed := tree{"unit-db-0.log": log}.tarGz(t)
	d := newUser(t, "").report(packed[:len(packed)/2], "explain")
	expectProblems(t, d, "hook-failed-install db/0")
	if !slices.Contains(d.Notices, "unit-db-0.log was read only in part: it is cut short") {
		t.Errorf("notices are %q", d.Notices)
	}
}

func TestAFolderWithNothingOfJujusIsRefused(t *testing.T) {
	for _, tr := range []tree{{}, {"nginx/error.log": "ERROR no space left on device\n", "git-status.txt": "clean\n"}} {
		r := newUser(t, "").run("explain", tr.folder(t))
		if r.code != exitUsage || r.stdout != "" || !strings.Contains(r.stderr, "found nothing of Juju's in") {
			t.Errorf("%+v", r)
		}
	}
}

func TestStatusChoosesAmongABundlesModels(t *testing.T) {
	u := newUser(t, "")
	dir := tree{"a-status.yaml": failedStatus("shop", "db"), "b-status.yaml": failedStatus("blog", "wp")}.folder(t)
	if d := u.report("", "status", "--from", dir); len(d.Models) != 2 {
		t.Errorf("%d models", len(d.Models))
	}
	expectProblems(t, u.report("", "status", "--from", dir, "-m", "lxd:admin/blog"), "hook-failed-install wp/0")
	expectProblems(t, u.report("", "explain", dir, "-m", "blog"), "hook-failed-install wp/0")
	r := u.run("status", "--from", dir, "-m", "web")
	if r.code != exitUsage || !strings.Contains(r.stderr, `no model "web"; it has lxd:blog, lxd:shop`) {
		t.Errorf("%+v", r)
	}
}

// unpacker is an archive.Visitor that keeps every file.
type unpacker struct{ files chan [2]string }

func (unpacker) Wants(archive.Member) bool { return true }

func (unpacker) Failed(archive.Member, error) {}

func (u unpacker) Read(m archive.Member, r io.Reader) {
	text, _ := io.ReadAll(r) // the report would differ from the archive's
	u.files <- [2]string{m.Name, string(text)}
}

func unpacked(ctx context.Context, path string) (tree, error) {
	u := unpacker{make(chan [2]string, 1000)}
	err := archive.Walk(ctx, []archive.Input{{Path: path}}, u, archive.Options{})
	close(u.files)
	tr := tree{}
	for file := range u.files {
		tr[file[0]] = file[1]
	}
	return tr, err
}

func TestRealSosreports(t *testing.T) {
	for name, want := range map[string]struct {
		problems string
		models   int
		// passed are some of the units whose failures passed, and one cause.
		passed []string
	}{
		"kubernetes": {},
		"openstack":  {passed: []string{"nova-compute/0", "10.0.0.200:8200"}},
		"sunbeam": {"blocked-missing-relation cinder/0", 4, []string{
			"cinder-mysql-router/0", "glance-mysql-router/0", "keystone-mysql-router/0", "nova-api-mysql-router/0",
			"read-only",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			packed := fixture.Shared(t, "upstream", "bundles", "sosreport-"+name+".tar.xz")
			tr, err := unpacked(t.Context(), packed)
			if err != nil {
				t.Fatal(err)
			}
			d := explainEveryWay(t, tr)
			expectProblems(t, d, want.problems)
			if len(d.Models) != want.models || len(d.Notices) > 0 || len(d.Read.Skipped) > 0 {
				t.Errorf("%d models, notices %q, skipped %v", len(d.Models), d.Notices, d.Read.Skipped)
			}
			passed := fmt.Sprint(d.Recovered)
			lacks := func(text string) bool { return !strings.Contains(passed, text) }
			if slices.ContainsFunc(want.passed, lacks) || len(want.passed) == 0 && len(d.Recovered) > 0 {
				t.Errorf("want %q among the failures that passed: %.2000s", want.passed, passed)
			}
			u := newUser(t, "")
			top := filepath.Join(tr.folder(t), "sosreport-"+name)
			if diff := cmp.Diff(u.run("explain", packed).stdout, u.run("explain", top).stdout); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestTheProgressBarFitsWhatIsKnown(t *testing.T) {
	if got := barLine(25e6, 100e6, true); got != "Reading ########-----------------------  25% of 100.0 MB" {
		t.Errorf("%q", got)
	}
	if got := barLine(25e6, 0, true); got != "Reading: 25.0 MB" {
		t.Errorf("%q", got)
	}
}

func TestOneHostsSuccessLeavesAnothersFailure(t *testing.T) {
	const passed = `2026-01-01 10:00:00 INFO juju.worker.uniter.operation runhook.go:186 ran "install" hook (via x)` + "\n"
	for _, log := range []string{"/unit-db-0.log", "/var/log/juju/unit-db-0.log"} {
		d := explainEveryWay(t, tree{"a" + log: failedInstall("db", diskFull), "b" + log: passed})
		expectProblems(t, d, "hook-failed-install db/0")
		if len(d.Recovered) > 0 || len(d.Models) != 2 {
			t.Errorf("%s: %d models, and recovered: %+v", log, len(d.Models), d.Recovered)
		}
	}
}

func TestALogNamedAloneHasTheUnitOfItsPath(t *testing.T) {
	const failed = `2026-01-01 09:00:00 ERROR juju.worker.uniter.operation hook "install" failed: exit status 1`
	expectProblems(t, explain(t, saveAs(t, "unit-my-db-0.log", []byte(failed))), "hook-failed-install my-db/0")
}

func TestAMachinesReasonIsQuotedOnce(t *testing.T) {
	const (
		head    = "2026-01-01 08:00:10 ERROR juju.worker.provisioner "
		refused = `cannot start instance for machine "1": Quota exceeded for cores` + "\n"
	)
	for reason, logs := range map[string]tree{
		"No route to host": {"1/baremetal/var/log/cloud-init-output.log": cloudInitLog},
		"Quota exceeded": {
			"debug_log.txt":                          "machine-0: " + head + refused,
			"0/baremetal/var/log/juju/machine-0.log": head + "provisioner_task.go:1363 " + refused,
		},
	} {
		d := explainEveryWay(t, logs.with(tree{"juju_status.yaml": savedYAML("shop", "db", "active", "", "pending")}))
		if evidence := d.Problems[0].Evidence; strings.Count(fmt.Sprint(evidence), reason) != 1 {
			t.Errorf("got %q", evidence)
		}
	}
}

func TestLongHoldsAloneAreNoUnknownText(t *testing.T) {
	const lock = "2026-02-04 10:20:00 unit-db-0: db/0 uniter (run install hook), waited 0s, held 20m0s\n" +
		"2026-02-04 10:20:05 unit-web-0: web/0 uniter (run start hook), waited 19m0s, held 5s\n"
	text := newUser(t, "").pipe(lock, "explain").stdout
	if strings.Contains(text, "No known signature") || !strings.Contains(text, "held it for 20m") {
		t.Error(text)
	}
}
