package logscan

import (
	"bytes"
	"fmt"
	"io"
	"runtime"
	"testing"

	"jtop/bench/debuglog"
	"jtop/internal/diagnose/catalog"
)

func BenchmarkScan(b *testing.B) {
	for _, megabytes := range []int{10, 100} {
		b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
			var log bytes.Buffer
			if err := debuglog.Write(&log, megabytes*1e6); err != nil {
				b.Fatal(err)
			}
			scan(b, "builds the index")
			b.SetBytes(int64(log.Len()))
			b.ReportAllocs()
			for b.Loop() {
				if result, err := scanReader(bytes.NewReader(log.Bytes())); err != nil || len(result.Recovered) == 0 {
					b.Fatalf("%d findings, error %v", len(result.Findings), err)
				}
			}
		})
	}
}

// BenchmarkScanAndJoin reads as a bundle does, but on one core.
func BenchmarkScanAndJoin(b *testing.B) {
	const files, size = 500, 200_000
	var text bytes.Buffer
	if err := debuglog.Write(&text, files*size); err != nil {
		b.Fatal(err)
	}
	scan(b, "builds the index")
	b.SetBytes(files * size)
	for b.Loop() {
		logs := make([]*Log, files)
		for i := range logs {
			source := Source{File: fmt.Sprint(i), Kind: AgentLog}
			logs[i], _ = Scan(bytes.NewReader(text.Bytes()[i*size:][:size]), catalog.Builtin(), source)
		}
		if len(Join(logs...).Recovered) == 0 {
			b.Fatal("found nothing")
		}
	}
}

// heapProbe measures the live heap when the reader before it has been drained.
type heapProbe struct{ bytes uint64 }

func (p *heapProbe) Read([]byte) (int, error) {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	p.bytes = stats.HeapAlloc
	return 0, io.EOF
}

// endlessVariety is a log in which every line is a new failure of a new unit.
type endlessVariety struct {
	written, lines int
	pending        bytes.Buffer
}

func (v *endlessVariety) Read(p []byte) (int, error) {
	if v.pending.Len() == 0 && v.written < v.lines {
		v.written++
		fmt.Fprintf(
			&v.pending,
			"unit-app%[1]dx-0: ERROR unit.app%[1]dx/0.juju-log hook \"h%[1]d\" failed: exit status 1\n",
			v.written,
		)
	}
	return v.pending.Read(p)
}

func BenchmarkHeapAfterEndlessVariety(b *testing.B) {
	for _, lines := range []int{20_000, 200_000} {
		b.Run(fmt.Sprint(lines), func(b *testing.B) {
			var probe heapProbe
			for b.Loop() {
				if _, err := scanReader(io.MultiReader(&endlessVariety{lines: lines}, &probe)); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(probe.bytes)/(1<<20), "MiB-live")
		})
	}
}
