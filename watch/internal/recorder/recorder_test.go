package recorder

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"jtop/model"
	"jtop/watch/internal/feed"
)

func TestAWriteErrorIsShownAndTheFeedGoesOn(t *testing.T) {
	from := feed.New(model.NewBuilder(model.Meta{Link: model.Link{State: model.Live}}))
	r := New(filepath.Join(t.TempDir(), "recording"))
	track, err := r.Join(from)
	if err != nil {
		t.Fatal(err)
	}
	if err := r.file.Close(); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	var running sync.WaitGroup
	running.Go(func() { track.Run(ctx, time.Hour) })

	machine := model.MachineKey("0")
	_, err = from.Await(ctx, func(snap *model.Snapshot) bool {
		return slices.ContainsFunc(snap.Meta.Notices, func(n string) bool { return strings.HasPrefix(n, "not recording") })
	})
	from.Update(func(u *feed.Update) { u.Put(model.Entity{Key: machine}, u.Now) })
	cancel()
	running.Wait()
	if err != nil || from.Current().Get(machine) == nil {
		t.Fatalf("no notice (%v), or no change after it", err)
	}
	if err := track.Finish(); err == nil || !strings.Contains(err.Error(), "the recording is incomplete") {
		t.Fatalf("got %v, want an incomplete recording", err)
	}
}
