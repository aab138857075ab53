package themes

import (
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// contrast is the ratio that WCAG defines, from 1 to 21.
func contrast(a, b color.Color) float64 {
	luminance := func(c color.Color) float64 {
		linear := func(v uint32) float64 {
			if s := float64(v) / 0xffff; s > 0.04045 {
				return math.Pow((s+0.055)/1.055, 2.4)
			}
			return float64(v) / 0xffff / 12.92
		}
		r, g, b, _ := c.RGBA()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	return max(luminance(a)/luminance(b), luminance(b)/luminance(a))
}

func checkContrast(t *testing.T, theme Theme, depth colorprofile.Profile, background color.Color, least float64) {
	t.Helper()
	for _, role := range []Role{Muted, Accent, OK, Progress, Stuck, Blocked, Failed, Command} {
		ink, cursor := theme.Color(role, depth), theme.Color(Cursor, depth)
		if got := contrast(ink, background); got < least {
			t.Errorf("%s, %v: %s has contrast %.1f", theme.Name, depth, Roles()[role], got)
		}
		if cursor != nil && contrast(ink, cursor) < 3.5 {
			t.Errorf("%s, %v: %s has contrast %.1f under the cursor", theme.Name, depth, Roles()[role], contrast(ink, cursor))
		}
	}
}

func TestTextCanBeReadInEveryTheme(t *testing.T) {
	for _, name := range Names() {
		theme, err := Get(name)
		if err != nil || theme.Name != strings.Replace(name, "color-", "colour-", 1) {
			t.Fatalf("Get(%q) = %q, %v", name, theme.Name, err)
		}
		background, least := color.Color(color.Black), 4.5
		switch name {
		case "light":
			background = color.White
		case "high-contrast":
			least = 7
		}
		for _, depth := range []colorprofile.Profile{colorprofile.TrueColor, colorprofile.ANSI256} {
			checkContrast(t, theme, depth, background, least)
		}
		seen := map[color.Color]bool{}
		for _, role := range []Role{OK, Progress, Stuck, Failed} {
			seen[theme.Color(role, colorprofile.ANSI)] = true
		}
		if len(seen) != 4 {
			t.Errorf("%s gives two states one colour of the 16", name)
		}
	}
}

func TestSet(t *testing.T) {
	theme := Dark()
	for value, want := range map[string]color.Color{"#ff8000": rgb(0xff8000), "9": ansi.BrightRed,
		"208": ansi.IndexedColor(208), "default": nil} {
		if err := theme.Set("failed", value); err != nil || theme.Color(Failed, colorprofile.TrueColor) != want {
			t.Errorf("%q gave %v, %v", value, theme.Color(Failed, colorprofile.TrueColor), err)
		}
	}
	for _, value := range []string{"", "red", "#fff", "#ff80000", "#gg0000", "256", "-1"} {
		if err := theme.Set("failed", value); err == nil || !strings.Contains(err.Error(), "#rrggbb") {
			t.Errorf("%q gave %v", value, err)
		}
	}
	if err := theme.Set("danger", "1"); err == nil || !strings.Contains(err.Error(), "failed") {
		t.Errorf("an unknown role gave %v", err)
	}
	if _, err := Get("solar"); err == nil || !strings.Contains(err.Error(), "colour-blind") {
		t.Errorf("an unknown theme gave %v", err)
	}
	if len(Roles()) != int(roleCount) {
		t.Errorf("%d of %d roles have names", len(Roles()), roleCount)
	}
}

func TestASCII(t *testing.T) {
	if got, want := ASCII("▌▾ ├ ✗ ≥9s · a→b… “x” 日\u00a0"), `>- | x >=9s - a->b... "x" ? `; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Settings and flags accept only what Names lists.
func TestBothSpellingsAreListed(t *testing.T) {
	if names := Names(); !slices.Contains(names, "colour-blind") || !slices.Contains(names, "color-blind") {
		t.Errorf("Names() = %q", names)
	}
}
