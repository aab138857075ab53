package main

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"jtop/internal/report"
	"jtop/internal/sim/crashdump"
)

// wantNoFalseComfort checks what a report on a part of an incident may never say.
func (i incident) wantNoFalseComfort(t *testing.T, what string, d report.Document) {
	t.Helper()
	if d.Settled != nil && *d.Settled {
		t.Errorf("%s: it is settled", what)
	}
	for _, p := range d.Recovered {
		_, name, _ := strings.Cut(p.Model, ":")
		isElsewhere := name == "controller" || name == "shop"
		if isElsewhere || !slices.Equal(p.Entities, []string{i.recovered}) || p.Count > timesBeforeItRan {
			t.Errorf("%s: %s recovered in %q, after %d failures", what, p.Entities, p.Model, p.Count)
		}
	}
}

func TestALostStatusGivesItsLogsToNoOtherModel(t *testing.T) {
	forEachIncident(t, func(t *testing.T, i incident) {
		i.dump.Files = slices.DeleteFunc(i.dump.Files, func(f crashdump.File) bool {
			return strings.Contains(f.Name, "/juju_status.") || strings.HasPrefix(f.Name, "shop/juju-status.")
		})
		d := explain(t, asTarGz(t, i.dump))
		i.wantNoFalseComfort(t, "with no status", d)
		if notices := strings.Join(d.Notices, "\n"); !d.Stale || !strings.Contains(notices, "missing or unreadable") {
			t.Errorf("stale is %v, and the notices are %q", d.Stale, notices)
		}
		var failing []string
		for _, p := range d.Problems {
			if p.Cause != nil && *p.Cause == "disk-full" {
				failing = append(failing, p.Model)
			}
		}
		if len(failing) != 1 || failing[0] != "" && failing[0] != "shop" {
			t.Errorf("the disk is full in %q", failing)
		}
	})
}

func TestACrashdumpCutAnywhereGivesNoFalseComfort(t *testing.T) {
	const cuts = 12
	forEachIncident(t, func(t *testing.T, i incident) {
		for _, order := range []int{1, -1} { // tar packs in the order of the directory, which may be any
			slices.SortFunc(i.dump.Files, func(a, b crashdump.File) int { return order * strings.Compare(a.Name, b.Name) })
			var whole bytes.Buffer
			check(t, i.dump.WriteTar(&whole))
			for cut := 1; cut < cuts; cut++ {
				u, part := newUser(t, ""), whole.String()[:whole.Len()*cut/cuts]
				r := u.pipe(part, "explain", "--format", "json")
				if !strings.Contains(r.stdout+r.stderr, "cut short") {
					t.Errorf("%d bytes: no word of the cut in %+v", len(part), r)
				}
				if r.code == exitOK {
					i.wantNoFalseComfort(t, "cut short", u.decode(r.stdout))
				}
			}
		}
	})
}

func TestALogCutTooEarlyToFindTheZoneClearsNothing(t *testing.T) {
	i := onKubernetes(t, collectorsZone())
	cut := &i.dump.Files[slices.IndexFunc(i.dump.Files, func(f crashdump.File) bool {
		return f.Name == "shop/pod/db-0.log"
	})]
	cut.Text = strings.SplitAfter(cut.Text, "\n")[0]
	d := explain(t, asTarGz(t, i.dump))
	i.wantNoFalseComfort(t, "cut early", d)
	if diff := i.differences(d); diff != "" {
		t.Errorf("-live +dump:\n%s", diff)
	}
}

func TestAGoodStatusDoesNotSettleAnotherModelsLogs(t *testing.T) {
	i := onMachines(t, time.UTC)
	var files []crashdump.File
	for _, f := range i.dump.Files {
		if strings.HasSuffix(f.Name, "/juju_status_controller.yaml") {
			files = append(files, crashdump.File{Name: "status.yaml", Text: f.Text})
		} else if strings.Contains(f.Name, "/var/log/juju/") {
			files = append(files, f)
		}
	}
	i.dump.Files = files
	d := explain(t, asFolder(t, i.dump))
	if d.Settled == nil || *d.Settled || len(d.Problems) == 0 {
		t.Errorf("got %+v", d)
	}
}

func TestAFailedDownloadIsNoCleanLog(t *testing.T) {
	r := newUser(t, "").run("explain", saveAs(t, "juju-crashdump-1.tar.xz", []byte("<html>403 Forbidden</html>\n")))
	if r.code != exitUsage || !strings.Contains(r.stderr, "no tar or zip archive") {
		t.Errorf("got %+v", r)
	}
}
