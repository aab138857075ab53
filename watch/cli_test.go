//go:build unix

package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"jtop/internal/diagnose"
	"jtop/internal/fixture"
	"jtop/internal/juju"
	"jtop/internal/sim"
	"jtop/model"
)

// standIn is the directory in which testdata/bin/juju finds what to do. It holds no client store.
type standIn struct {
	t   *testing.T
	dir string
}

func newStandIn(t *testing.T) standIn {
	j := standIn{t, t.TempDir()}
	j.does("status", printStatus(true))
	return j
}

func (j standIn) does(subcommand, script string) {
	path := filepath.Join(j.dir, subcommand+".sh")
	must(j.t, errors.Join(os.WriteFile(path+".new", []byte(script+"\n"), 0o600), os.Rename(path+".new", path)))
}

func (j standIn) read(name string) []string {
	text, _ := os.ReadFile(filepath.Join(j.dir, name)) // nothing has been written yet
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
}

func (j standIn) open(changes ...func(*Options)) *Session {
	return open(j.t, optionsFor(j.dir, append(changes, func(o *Options) { o.ViaCLI = true })...))
}

func printStatus(broken bool) string {
	const (
		identity   = `"name":"shop","type":"iaas","controller":"prod","version":"3.6.14"`
		shop       = `{` + identity + `,"model-status":{"current":"available"}}`
		started    = `{"juju-status":{"current":"started"},"instance-id":"i-0","machine-status":{"current":"running"}}`
		noInstance = `{"current":"provisioning error","message":"no"}`
		failed     = `{"juju-status":{"current":"down"},"instance-id":"pending","machine-status":` + noInstance + `}`
	)
	workload, machines := `{"current":"active"}`, `"0":`+started
	if broken {
		workload = `{"current":"error","message":"hook failed: \"install\""}`
		machines += `,"2":` + failed
	}
	db0 := fmt.Sprintf(`{"workload-status":%s,"juju-status":{"current":"idle"},"machine":"0"}`, workload)
	db := fmt.Sprintf(`{"charm":"db","application-status":%s,"units":{"db/0":%s}}`, workload, db0)
	return fmt.Sprintf(`printf '%%s\n' '{"model":%s,"machines":{%s},"applications":{"db":%s}}'`, shop, machines, db)
}

// hangs leaves a child too, as the juju snap's wrapper would.
const hangs = `sleep 3600 & echo $! >>"$JUJU_DATA/pids"; wait`

func (j standIn) wantNoProcesses() {
	for _, text := range j.read("pids") {
		pid, err := strconv.Atoi(text)
		must(j.t, err)
		eventually(j.t, "juju's child to end", func() bool {
			stat, _ := os.ReadFile("/proc/" + text + "/stat") // without an init to reap it, it stays a zombie
			return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

func TestViaCLIFollowsOneModelThroughNotices(t *testing.T) {
	t.Parallel()
	j := newStandIn(t)
	const chatter = `echo 'WARNING a newer client is available' >&2; echo 'Fetching the latest cloud list...'; `
	j.does("status", chatter+printStatus(true))
	s := j.open(inMode(ModeWait))
	meta := await(t, s, "the error", shows(unit("db/0"), "error")).Meta
	wantEqual(t, "the model", meta.FullName(), "prod:shop")
	wantEqual(t, "the origin", meta.Origin, "cli")
	wantEqual(t, "the link", meta.Link.State, "live")

	_, err := s.History(t.Context(), unit("db/0"))
	wantError(t, err, "juju show-status-log")
	wantError(t, startTail(t, s, unit("db/0")).result(), "juju debug-log -m prod:shop --replay --include unit-db-0")
	j.does("status", printStatus(false))
	must(t, waitForAll(t, s).result())
	const first, pinned = "status --format=json", "status -m prod:shop --format=json"
	wantEqual(t, "commands", slices.Compact(j.read("calls")), []string{first, pinned})
}

func TestViaCLIIsStaleWhileJujuMisbehaves(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ script, reason string }{
		"hangs":          {hangs, "has not been answered"},
		"fails":          {`echo 'ERROR cannot connect: no route to host' >&2; exit 1`, "no route to host"},
		"prints {}":      {`echo '{}'`, "juju status"},
		"fails with {}":  {`echo '{}'; echo 'ERROR connection is shut down' >&2; exit 1`, "shut down"},
		"prints nothing": {`:`, "juju status"},
		"is cut short":   {printStatus(false) + ` | head -c 200`, "juju status"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := newStandIn(t)
			s := j.open(inMode(ModeWait), func(o *Options) {
				if c.script == hangs {
					impatient(o)
				}
			})
			known := await(t, s, "a status", isLive).Len()
			j.does("status", c.script)
			wantEqual(t, "entities kept", await(t, s, "a stale link", staleBecause(c.reason)).Len(), known)
			waiting := waitForAll(t, s)
			waiting.goesOn()
			j.does("status", printStatus(false))
			must(t, waiting.result())
			j.wantNoProcesses()
		})
	}
}

func TestViaCLIEndsAHungJujuOnClose(t *testing.T) {
	t.Parallel()
	j := newStandIn(t)
	j.does("status", hangs)
	s := j.open(inMode(ModeOnce))
	eventually(t, "juju to start", func() bool { return len(j.read("pids")) > 0 })
	_, err := s.Whole(expired(t))
	wantError(t, err, "timed out")
	must(t, s.Close())
	j.wantNoProcesses()
}

func TestViaCLIDoesNotRetryWhatCannotChange(t *testing.T) {
	t.Parallel()
	for stderr, want := range map[string]error{
		"ERROR invalid entity name or password (unauthorized access)": juju.ErrRejected,
		"ERROR model prod:admin/shop not found":                       juju.ErrUnknownModel,
		"ERROR No controllers registered.":                            juju.ErrUnknownModel,
	} {
		j := newStandIn(t)
		j.does("status", fmt.Sprintf("echo '%s' >&2; exit 1", stderr))
		wantIs(t, startWait(t, j.open(inMode(ModeWait)), diagnose.Goal{}, WaitOptions{}).result(), want)
		wantEqual(t, "runs", len(j.read("calls")), 1)
	}
}

func TestViaCLIWithNoJuju(t *testing.T) {
	j := newStandIn(t)
	t.Setenv("PATH", j.dir)
	wantIs(t, startWait(t, j.open(inMode(ModeWait)), diagnose.Goal{}, WaitOptions{}).result(), exec.ErrNotFound)
}

func TestViaCLIActions(t *testing.T) {
	t.Parallel()
	const warns = `echo 'WARNING cannot read the cloud cache' >&2`
	for name, c := range map[string]struct {
		verb         model.Verb
		script, note string
	}{
		"retry":               {model.Retry, `:`, "requested: juju retry-provisioning -m prod:shop 2"},
		"resolve":             {model.Resolve, warns, "requested: juju resolved -m prod:shop db/0"},
		"skip":                {model.Skip, `:`, "requested: juju resolved -m prod:shop --no-retry db/0"},
		"failure with exit 0": {model.Retry, `echo 'machine 2 is not in an error state (started)' >&2`, "not done: "},
		"failure":             {model.Resolve, `echo 'ERROR permission denied' >&2; exit 1`, "not done: "},
		"lost connection":     {model.Resolve, `echo 'ERROR connection is shut down' >&2; exit 1`, "outcome unknown: "},
		"hang":                {model.Retry, hangs, "outcome unknown: "},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := newStandIn(t)
			s := j.open()
			await(t, s, "a status", isLive)
			target := unit("db/0")
			if c.verb == model.Retry {
				target = model.MachineKey("2")
			}
			action := plan(t, s, c.verb, target)
			j.does(action.Args[0], c.script)
			result, giveUp := background(t, func(ctx context.Context) error { return s.Act(ctx, action) })
			if c.script == hangs {
				eventually(t, "juju to start", func() bool { return len(j.read("pids")) > 0 })
				giveUp()
			}
			err, wantSuccess := result(), strings.HasPrefix(c.note, "requested")
			if (err == nil) != wantSuccess || !strings.HasPrefix(lastNote(s), c.note) {
				t.Fatalf("got %v, and %q in the timeline", err, lastNote(s))
			}
			ran := slices.DeleteFunc(j.read("calls"), func(call string) bool { return strings.HasPrefix(call, "status") })
			wantEqual(t, "what was run", ran, []string{strings.Join(action.Args, " ")})
			j.wantNoProcesses()
		})
	}
}

func TestTerminalCommandsAreWordedByJtop(t *testing.T) {
	t.Parallel()
	w := settledWorld(t, sim.Options{})
	w.breakThings()
	s := w.live(func(o *Options) { o.Simulated = false })
	restart := plan(t, s, model.Restart, unit("web/0"))
	want := restart.Args
	restart.Args = []string{"version"}
	cmd, err := s.Command(restart)
	must(t, err)
	wantEqual(t, "the command", cmd.Args[1:], want)
	_, err = s.Command(model.Action{Verb: model.Restart, Target: model.MachineKey("0")})
	wantError(t, err, "not lost")
	_, err = w.live().Command(plan(t, s, model.Shell, unit("db/0")))
	wantError(t, err, "simulated")
}

func TestViaCLIFallsBackToTheTableWhenStorageIsRefused(t *testing.T) {
	t.Parallel()
	refusal := fixture.Shared(t, "cases/captures/3.6.1-cli-storage-error.txt")
	table := fixture.Shared(t, "cases/captures/3.6.11-iaas-provisioning-failed.txt")
	j := newStandIn(t)
	const byFormat = `case "$*" in *json*) %s;; *) cat '%s';; esac`
	refuse := fmt.Sprintf(`echo '{}'; cat '%s' >&2; exit 1`, refusal)
	j.does("status", fmt.Sprintf(byFormat, refuse, table))
	s := j.open(inMode(ModeWait))
	snap := await(t, s, "the table", isLive)
	wantEqual(t, "the failed machine", snap.Get(model.MachineKey("1")).Condition(), model.Failed)
	wantEqual(t, "the notice", hasNotice(`storage instance "archive/6" not found`)(snap), true)

	j.does("status", fmt.Sprintf(byFormat, printStatus(false), table)) // a poll under way may still ask for the table
	wantEqual(t, "notices", await(t, s, "JSON again", shows(unit("db/0"), "active")).Meta.Notices, nil)
}

func TestViaCLITellsAMigration(t *testing.T) {
	t.Parallel()
	j := newStandIn(t)
	s := j.open()
	await(t, s, "a status", isLive)
	j.does("status", `echo 'ERROR Model "shop" has been migrated to controller "next".' >&2; exit 1`)
	wantError(t, errors.New(await(t, s, "the end", linkIs(model.Gone)).Meta.Link.Reason), "migrated")
}

func TestViaCLIDoesNotTakeAnOutageForRefusedStorage(t *testing.T) {
	t.Parallel()
	j := newStandIn(t)
	const outage = `echo 'ERROR cannot connect to controller "storage-lab"' >&2; exit 1`
	j.does("status", `if [ "$(wc -l <"$JUJU_DATA/calls")" -le 2 ]; then `+outage+"; fi; "+printStatus(false))
	s := j.open(inMode(ModeWait), func(o *Options) { o.timing.StorageRetry = never })
	wantEqual(t, "notices", await(t, s, "a status", isLive).Meta.Notices, nil)
}

func TestViaCLIStillWatchesTheClusterOfAModelThatIsGone(t *testing.T) {
	t.Parallel()
	k := startCluster(t)
	w, balancer := settledOnKubernetes(t, k, accessTo(k))
	j := standIn{t, w.store}
	j.does("status", strings.Replace(printStatus(false), `"iaas"`, `"caas"`, 1))
	s := j.open()
	await(t, s, "the load balancer", shows(balancerKey, "pending"))
	j.does("status", `echo 'ERROR model shop:admin/shop not found' >&2; exit 1`)
	await(t, s, "the end", linkIs(model.Gone))

	balancer.Address = "192.0.2.80"
	k.Apply(balancer)
	await(t, s, "news from a cluster that is shown as live", shows(balancerKey, "ready"))
}

func TestViaCLIReadsAnExceptionOnlyFromAPod(t *testing.T) {
	t.Parallel()
	snap := gathered(t, newStandIn(t).open(inMode(ModeOnce)))
	const command = "run juju debug-log -m prod:shop --replay --include unit-db-0"
	wantEqual(t, fmt.Sprint(snap.Meta.Notices), hasNotice(command)(snap), true)

	w := failedInPod(t)
	j := standIn{t, w.store}
	j.does("status", strings.Replace(printStatus(true), "iaas", "caas", 1))
	snap = gathered(t, j.open(inMode(ModeOnce)))
	wantEqual(t, "the exception", exceptions(snap)["db/0"], missingModule)
	wantEqual(t, "notices", snap.Meta.Notices, nil)
}
