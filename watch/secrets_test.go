package watch

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/model"
)

// syncBuffer collects what several goroutines write.
type syncBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func TestSecretsReachNoOutput(t *testing.T) {
	t.Parallel()
	for _, method := range []sim.LoginMethod{sim.Password, sim.LocalMacaroon, sim.ExternalUser, sim.SessionToken} {
		t.Run(fmt.Sprint("login ", method), func(t *testing.T) {
			t.Parallel()
			w := settledWorld(t, sim.Options{Login: method})
			secrets := append(w.Secrets(), "hunter2hunter2", "t0ps3cr3t")
			var output syncBuffer
			path := filepath.Join(t.TempDir(), "recording")
			debug := slog.New(slog.NewTextHandler(&output, &slog.HandlerOptions{Level: slog.LevelDebug}))
			s := w.live(recordTo(path), func(o *Options) { o.Debug = debug })
			var snapshots []*model.Snapshot
			collect := func(snap *model.Snapshot) bool { snapshots = append(snapshots, snap); return false }
			collected, stop := background(t, func(ctx context.Context) error {
				_, err := s.env.Feed.Await(ctx, collect)
				return err
			})

			w.m.InjectNovelties()
			const unreadable = `["application","change",{"name":"db","config":{"password":%q},"status":%[1]q}]`
			w.m.InjectDeltas(fmt.Sprintf(unreadable, sim.ConfigSecret))
			await(t, s, "the unreadable delta", hasNotice("could not read"))
			const leak = "cannot reach postgres://admin:hunter2hunter2@db/x with password=t0ps3cr3t"
			failInstall(w.m, "db/0", "ConnectionError: "+leak)
			startTail(t, s, unit("db/0"))
			await(t, s, "evidence", hasEvidence)
			for _, effect := range []sim.Effect{sim.Garbage, sim.Misshapen} {
				spoil(sim.Fault{Effect: effect, Times: 1})(w)
				polled(t, s)
			}
			w.ChangeCredentials()
			w.DropConnections()
			await(t, s, "a rejection", staleBecause("stored login"))
			fmt.Fprintf(&output, "%+v\n", w.open().Started(testContext(t)))
			stop()
			wantIs(t, collected(), context.Canceled)
			must(t, s.Close())

			recording, err := os.ReadFile(path)
			must(t, err)
			fmt.Fprintf(&output, "%s", recording)
			for _, snap := range snapshots {
				fmt.Fprintf(&output, "%+v %s", snap.Meta, reportOf(t, snap, report.JSON))
				for e := range snap.All() {
					fmt.Fprintf(&output, "%+v\n", *e)
				}
			}
			text := output.text.String()
			wantEqual(t, "the recording has the exception", bytes.Contains(recording, []byte("ConnectionError")), true)
			wantEqual(t, "the debug log has the calls", strings.Contains(text, "FullStatus"), true)
			for _, secret := range secrets {
				if at := strings.Index(text, secret); at >= 0 {
					t.Errorf("a secret is in %q", text[max(at-200, 0):at+len(secret)])
				}
			}
		})
	}
}
