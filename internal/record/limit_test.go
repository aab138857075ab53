package record

import (
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
)

// repeated is a text that comes again and again, and counts what is read of it.
type repeated struct {
	text string
	read int64
}

func (r *repeated) Read(p []byte) (int, error) {
	n := copy(p, r.text[r.read%int64(len(r.text)):])
	r.read += int64(n)
	return n, nil
}

func allocatedBy(run func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	run()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAStreamPastTheLimitIsRefusedWithoutBeingHeld(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	small := limits{size: 16 << 20, memory: 1 << 20}
	stream := &repeated{text: format1(t)}
	var err error
	allocated := allocatedBy(func() { _, err = small.read(stream, 0) })
	if !strings.Contains(fmt.Sprint(err), "larger than the limit of 16 MiB") {
		t.Fatalf("the error is %v", err)
	}
	if allocated > 4<<20 || stream.read > small.size+headerSize {
		t.Errorf("refusing allocated %d bytes and read %d", allocated, stream.read)
	}
	left, err := os.ReadDir(temp)
	if err != nil || len(left) > 0 {
		t.Errorf("the temporary directory holds %v, %v", left, err)
	}
}

func TestAStreamIsReadWholeUpToTheLimit(t *testing.T) {
	text := strings.Repeat(format1(t), 50)
	size := int64(len(text))
	for _, memory := range []int64{1, size / 2, size - 1, size} {
		got, err := limits{size, memory}.readAll(strings.NewReader(text), 0)
		if err != nil || string(got) != text {
			t.Errorf("with %d bytes of memory: %d of %d bytes, %v", memory, len(got), size, err)
		}
		if _, err := (limits{size - 1, memory}).readAll(strings.NewReader(text), 0); err == nil {
			t.Errorf("with %d bytes of memory, one byte too many was taken", memory)
		}
	}
}

func TestAnEndlessStreamOfSomethingElseIsRefusedAtOnce(t *testing.T) {
	stream := &repeated{text: "no line ever ends "}
	_, err := Read(stream, 0)
	if !strings.Contains(fmt.Sprint(err), "not a jtop recording") || stream.read > headerSize {
		t.Errorf("after %d bytes: %v", stream.read, err)
	}
}

// BenchmarkRefuse shows, in B/op, all the memory that it takes to refuse a recording past the limit.
func BenchmarkRefuse(b *testing.B) {
	text := strings.Repeat(format1(b), 100)
	for name, fileSize := range map[string]int64{"file": defaultLimits.size + 1, "stream": 0} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(io.LimitReader(&repeated{text: text}, defaultLimits.size+1), fileSize); err == nil {
					b.Fatal("it was read")
				}
			}
		})
	}
}
