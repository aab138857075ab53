package record

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"jtop/model"
)

// beingWritten is a recording that holds machines 0 and 1.
type beingWritten struct {
	*File
	builder *model.Builder
}

func newBeingWritten(t *testing.T) beingWritten {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not let an open file be moved or deleted")
	}
	file, err := Open(filepath.Join(t.TempDir(), "recording"))
	must(t, err)
	t.Cleanup(func() { must(t, file.Close()) })
	r := beingWritten{file, model.NewBuilder(model.Meta{})}
	must(t, r.addMachine("0"))
	must(t, r.addMachine("1"))
	must(t, file.Loss())
	return r
}

func (r beingWritten) addMachine(id string) error {
	return r.Write(pendingMachine(r.builder, id), time.Now())
}

func (r beingWritten) wantRecovered(t *testing.T, fate string) {
	t.Helper()
	must(t, r.addMachine("2"))
	text, err := os.ReadFile(r.path)
	must(t, err)
	if lastState(read(t, string(text))).Len() != 3 {
		t.Errorf("the file holds %s", text)
	}
	if !strings.Contains(fmt.Sprint(r.Loss()), fate) {
		t.Errorf("the warning is %v, want %q", r.Loss(), fate)
	}
}

func TestAFileTruncatedAnywhereStartsAgain(t *testing.T) {
	for _, size := range []int64{0, 1, 20, 32, 33, 100, 250} {
		r := newBeingWritten(t)
		must(t, os.Truncate(r.path, size))
		r.wantRecovered(t, "truncated")
	}
}

func TestAFileTruncatedJustBeforeAWriteStartsAgain(t *testing.T) {
	r := newBeingWritten(t)
	must(t, os.Truncate(r.path, 0))
	must(t, r.writer.Write(r.builder.Snapshot(), time.Now()))
	r.wantRecovered(t, "truncated")
}

func TestARotatedFileStartsAgainAndLeavesTheOldOneWhole(t *testing.T) {
	r := newBeingWritten(t)
	must(t, os.Rename(r.path, r.path+".1"))
	must(t, os.WriteFile(r.path, nil, 0o600))
	r.wantRecovered(t, "replaced")
	old, err := os.ReadFile(r.path + ".1")
	must(t, err)
	if lastState(read(t, string(old))).Len() != 2 {
		t.Errorf("the old file holds %s", old)
	}
}

func TestWhatTakesARecordingsPlaceIsLeftAlone(t *testing.T) {
	r := newBeingWritten(t)
	must(t, os.WriteFile(r.path, []byte("notes\n"), 0o600))
	err := r.addMachine("2")
	text, _ := os.ReadFile(r.path)
	if !strings.Contains(fmt.Sprint(err), "not a jtop recording") || string(text) != "notes\n" {
		t.Fatalf("the write gave %v and left %q", err, text)
	}
	must(t, os.Remove(r.path))
	r.wantRecovered(t, "truncated")
}
