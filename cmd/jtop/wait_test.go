package main

import (
	"context"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/monitor"
	"jtop/internal/report"
	"jtop/model"
	"jtop/watch"
)

// busySource holds the monitor's goroutine past any deadline, as a long update of the engine does.
type busySource struct {
	monitor.Source
	snapshot *model.Snapshot
	release  chan struct{}
}

func (s busySource) Next(ctx context.Context, after *model.Snapshot) (*model.Snapshot, error) {
	if after == nil {
		return s.snapshot, nil
	}
	<-ctx.Done()
	return nil, ctx.Err()
}

func (s busySource) Wait(ctx context.Context, engine *diagnose.Engine, options watch.WaitOptions) error {
	return monitor.Wait(ctx, s, engine, monitor.WaitOptions(options))
}

func (s busySource) Poll()                    { <-s.release }
func (s busySource) Current() *model.Snapshot { return s.snapshot }
func (s busySource) Reached() bool            { return true }

func TestADiagnosisThatOutlastsTheDeadlineIsLeftOutOfTheReport(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := model.NewBuilder(model.Meta{Name: "web", Link: model.Link{State: model.Live}})
		b.Put(model.Entity{
			Key:   model.Key{Kind: model.Unit, ID: "db/0"},
			Agent: model.Status{Value: "idle"}, Workload: model.Status{Value: "active"},
		}, time.Now())
		source := busySource{snapshot: b.Snapshot(), release: make(chan struct{})}
		defer close(source.release)
		ctx, cancel := context.WithTimeoutCause(t.Context(), time.Minute, errTimedOut)
		defer cancel()

		a, began := &app{queue: &stderrQueue{out: io.Discard}}, time.Now()
		document, err := a.awaitSettled(ctx, source, waitFlags{started: began})
		if took := time.Since(began); took != time.Minute+overtime || exitCode(err) != exitTimeout {
			t.Errorf("it ended after %s with %v", took, err)
		}
		var text strings.Builder
		if err := document.Write(&text, report.Text, false); err != nil {
			t.Fatal(err)
		}
		for part, want := range map[string]bool{
			"Gave up after": true, "web": true, "no time left to diagnose": true,
			"No problems.": false, "has no units": false,
		} {
			if strings.Contains(text.String(), part) != want {
				t.Errorf("%q should be there: %t\n%s", part, want, &text)
			}
		}
	})
}

func TestProgressThatNobodyReadsIsDroppedAndCounted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		queue := &stderrQueue{out: writer}
		queue.offerLine("first")
		synctest.Wait()
		const lineLength, beyond = 1024, 7
		for range progressRoom/lineLength + beyond {
			queue.offerLine(strings.Repeat("x", lineLength-1))
		}
		_, _ = io.WriteString(queue, "jtop: the end\n")
		began := time.Now()
		queue.flush()
		queue.flush()
		if took := time.Since(began); took != stallLimit {
			t.Errorf("a stalled stream was waited for for %s", took)
		}

		go func() {
			time.Sleep(time.Second) // the bubble's clock moves only once all has been read
			writer.Close()
		}()
		text, _ := io.ReadAll(reader)
		if !strings.HasSuffix(string(text), "x\n[lines of progress dropped while nothing read them: 7]\njtop: the end\n") {
			t.Errorf("it ends in %q", text[len(text)-100:])
		}
	})
}
