package terminal

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

func held(t *testing.T, out *bytes.Buffer) *Terminal {
	terminal := New(nil, out)
	if err := terminal.Hold(); err != nil {
		t.Fatal(err)
	}
	return terminal
}

func TestPatchesLeaveWhatAWholeFrameWould(t *testing.T) {
	const width, height, pieces = 30, 4, 6
	words := []string{"9s  ", "10s ", "≥9s ", "m1m;", "● ok", "○ ok", "✗ ok", "日本", "é   ", "    "}
	styles := []string{"", "", "\x1b[1m", "\x1b[31m", "\x1b[38;5;141m", "\x1b[38;5;14m"}
	random := rand.New(rand.NewPCG(1, 2))
	var grid [height][pieces]struct{ word, style int }
	var patches bytes.Buffer
	terminal, patched := held(t, &patches), vt.NewEmulator(width, height)
	for range 500 {
		if cell := &grid[random.IntN(height)][random.IntN(pieces)]; random.IntN(4) == 0 {
			cell.style = random.IntN(len(styles))
		} else {
			cell.word = random.IntN(len(words))
		}
		var lines []string
		for _, row := range grid {
			line := ""
			for _, cell := range row {
				if line += styles[cell.style] + words[cell.word]; styles[cell.style] != "" {
					line += ansi.ResetStyle
				}
			}
			lines = append(lines, line)
		}
		terminal.Show(Frame{Content: strings.Join(lines, "\n")})
		sent := patches.String()
		_, _ = patches.WriteTo(patched)
		if got, want := patched.Render(), rendered(width, lines); got != want {
			t.Fatalf("after %q the terminal shows\n%q, want\n%q", sent, got, want)
		}
	}
}

func rendered(width int, lines []string) string {
	whole := vt.NewEmulator(width, len(lines))
	_, _ = whole.WriteString(strings.Join(lines, "\r\n"))
	return whole.Render()
}

func TestFiftyTimersCostUnderAKilobyteASecond(t *testing.T) {
	var out bytes.Buffer
	terminal := held(t, &out)
	const seconds = 120
	for second := range seconds + 1 {
		var lines []string
		for i := range 50 {
			age := second + i
			lines = append(lines, fmt.Sprintf("\x1b[31m✗\x1b[m unit/%-30d \x1b[97m≥%dm%02ds\x1b[m %100s", i, age/60, age%60, "failed"))
		}
		if terminal.Show(Frame{Content: strings.Join(lines, "\n")}); second == 0 {
			out.Reset()
		}
	}
	if rate := out.Len() / seconds; rate == 0 || rate > 1000 {
		t.Errorf("%d bytes a second", rate)
	}
}

func TestNothingIsWrittenWithoutNeed(t *testing.T) {
	var out bytes.Buffer
	terminal := held(t, &out)
	terminal.Show(Frame{Content: "a", Title: "jtop", Mouse: true})
	out.Reset()
	if terminal.Show(Frame{Content: "a", Title: "jtop", Mouse: true}); out.Len() > 0 {
		t.Errorf("the same frame again wrote %q", out.String())
	}
	terminal.Release()
	out.Reset()
	terminal.Release()
	terminal.Send("\a")
	if terminal.Show(Frame{Content: "b"}); out.Len() > 0 {
		t.Errorf("a released terminal was sent %q", out.String())
	}
}
