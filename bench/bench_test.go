//go:build linux

package main

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestPercentileIsByNearestRank(t *testing.T) {
	var countdown samples
	for n := 200; n > 0; n-- {
		countdown = append(countdown, float64(n))
	}
	for _, c := range []struct {
		of   samples
		p    int
		want float64
	}{
		{countdown, 50, 100}, {countdown, 99, 198}, {countdown, 100, 200},
		{samples{3, 9, 1}, 50, 3}, {samples{3, 9, 1}, 99, 9}, {samples{7}, 1, 7},
	} {
		if got := c.of.percentile(c.p); got != c.want {
			t.Errorf("p%d of %d samples is %v, want %v", c.p, len(c.of), got, c.want)
		}
	}
}

func TestRowsJudgeTheirGoals(t *testing.T) {
	ms := milliseconds()
	for _, c := range []struct {
		row  row
		want string
	}{
		{atMost("a", ms, 0.0155, 16), "a 15.5 ms ≤ 16 ms met"},
		{atMost("a", ms, 0.0161, 16), "a 16.1 ms ≤ 16 ms short"},
		{atLeast("a", megabyteRate(), 120e6, 50), "a 120 MB/s ≥ 50 MB/s met"},
		{atLeast("a", megabyteRate(), 49e6, 50), "a 49.0 MB/s ≥ 50 MB/s short"},
		{fractionOf("a", ms, 0.002, 0.5, 10), "a 2.00 ms (1/250.0) 500 ms ≤ 1/10 met"},
		{fractionOf("a", ms, 0.06, 0.5, 10), "a 60.0 ms (1/8.3) 500 ms ≤ 1/10 short"},
		{tenfold("a", mebibytes(), 11<<20, 1<<20), "a 11.0 MiB (11.0×) 1.00 MiB ≤ 12× met"},
		{tenfold("a", mebibytes(), 13<<20, 1<<20), "a 13.0 MiB (13.0×) 1.00 MiB ≤ 12× short"},
		{stated("a", percent(), 0.003).beside(percent(), 0), "a 0.300% 0%"},
	} {
		var out strings.Builder
		err := printTable(&out, []row{c.row})
		_, line, _ := strings.Cut(out.String(), "\n")
		got := strings.Join(strings.Fields(line), " ")
		if got != c.want || (err != nil) != strings.HasSuffix(c.want, "short") {
			t.Errorf("got %q and error %v, want %q", got, err, c.want)
		}
	}
}

func TestProbesTimeEachChangeOnce(t *testing.T) {
	p, start := newProbes([]string{"a/0", "a/1"}), time.Now()
	second := func(n int) time.Time { return start.Add(time.Duration(n) * time.Second) }
	var messages []string
	for n := range 3 {
		_, message := p.next(second(n))
		messages = append(messages, message)
	}
	p.see(frame{messages[2], second(5)}) // it has overwritten the first
	if _, err := p.results(t.Context(), 0); err == nil || !strings.Contains(err.Error(), "2 of 3") {
		t.Errorf("a change that never appeared gave %v", err)
	}
	p.see(frame{messages[2] + messages[1], second(8)})
	if got, err := p.results(t.Context(), 0); err != nil || !slices.Equal(got, samples{3, 5, 7}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTerminalNoticesWhatNeverAppears(t *testing.T) {
	for _, c := range []struct {
		script, want string
		patience     time.Duration
	}{
		{"echo other", "the program ended", time.Minute},
		{`printf '\033[?2026hwanted'`, "the program ended", time.Minute}, // a frame that is never finished
		{"exec cat", "passed", 20 * time.Millisecond},
	} {
		l := &lab{patience: c.patience}
		term, err := l.inTerminal(home(t.TempDir()).command(t.Context(), "/bin/sh", "-c", c.script), usualLines)
		if err != nil {
			t.Fatal(err)
		}
		_, err = term.await(t.Context(), "it", containing("wanted"))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.script, err, c.want)
		}
		term.close()
	}
}

func TestProcessAccounting(t *testing.T) {
	if used, err := cpuTime(os.Getpid()); err != nil || used <= 0 {
		t.Errorf("CPU time is %v, %v", used, err)
	}
	if peak, err := peakMemory(os.Getpid()); err != nil || peak < 1<<20 {
		t.Errorf("peak memory is %v, %v", peak, err)
	}
	const nobody = 1<<22 + 1 // above Linux's highest process id
	_, cpuErr := cpuTime(nobody)
	if _, memoryErr := peakMemory(nobody); cpuErr == nil || memoryErr == nil {
		t.Errorf("a process that does not exist gave %v and %v", cpuErr, memoryErr)
	}
}
