package paint

import (
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"jtop/themes"
)

func TestFit(t *testing.T) {
	p := Canvas{Palette: NewPalette(themes.Theme{}, colorprofile.ASCII), Width: 6}
	for _, c := range []struct {
		line Line
		want string
	}{
		{Line{Plain.Of("ab")}, "ab    "},
		{Line{Plain.Of("abcdefgh")}, "abcde…"},
		{Line{Plain.Of("abcdef"), Gap(3)}, "abcdef"},
		{Line{Plain.Of("abcdef"), Plain.Of("g")}, "abcde…"},
		{Line{Plain.Of("abcde"), Plain.Of("fg")}, "abcde…"},
		{Line{Plain.Of("日本語です")}, "日本… "},
		{Line{Plain.Of("a"), Plain.Fill("─"), Plain.Of("z")}, "a────z"},
	} {
		if got := p.Render([]Line{c.line}); got != c.want {
			t.Errorf("%v is drawn as %q, want %q", c.line, got, c.want)
		}
	}
}

func TestTheCursorsBarSpansItsRow(t *testing.T) {
	c := Canvas{Palette: NewPalette(themes.Dark(), colorprofile.TrueColor), Width: 8}
	bar := c.Palette[Plain|Selected]
	for text, want := range map[string]string{"ab": "ab     ", "abcdefg": "abcdefg", "abcdefgh": "abcdef…"} {
		row := c.Row(Line{Plain.Of(text)}, c.Width, true)
		if got := c.Render([]Line{row}); got != bar.before+want+bar.after+" " {
			t.Errorf("%q is drawn as %q", text, got)
		}
	}
}

func TestWrapLosesNothing(t *testing.T) {
	p := Canvas{Palette: NewPalette(themes.Theme{}, colorprofile.ASCII), Width: 6}
	text := "  indented --no-retry 日本語のメッセージ 👩‍💻🔥 e\u0301 " + strings.Repeat("x", 50) + " end"
	for width := 2; width < 60; width++ {
		lines := p.Wrap(text, width)
		for _, line := range lines {
			if ansi.StringWidth(line) > width {
				t.Errorf("%q is wider than %d", line, width)
			}
		}
		if got := strings.ReplaceAll(strings.Join(lines, ""), " ", ""); got != strings.ReplaceAll(text, " ", "") {
			t.Errorf("at width %d the text became %q", width, lines)
		}
	}
}
