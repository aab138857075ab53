// Package themes holds the screen's colours and glyphs, by meaning.
package themes

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"
)

// Role is what a colour means.
type Role int

// The roles. Cursor is a background, Badge is the text on a background of any other role, and the rest colour text.
const (
	Text Role = iota
	Muted
	Border
	Accent
	OK
	Progress
	Stuck
	Blocked
	Failed
	Command
	Cursor
	Badge

	roleCount
)

// Roles lists the names of the roles, as Set takes them, in the order of their values.
func Roles() []string {
	return []string{
		"text", "muted", "border", "accent", "ok", "progress", "stuck", "blocked", "failed", "command", "cursor", "badge",
	}
}

// shade is one colour at each depth. A nil colour is the terminal's own.
type shade struct{ full, of256, of16 color.Color }

// Theme gives each role a colour. It is a value: Set on a copy leaves the original alone.
// The zero Theme uses the terminal's own colours for everything.
type Theme struct {
	Name   string
	shades [roleCount]shade
}

// Names lists the built-in themes, the last in both of its spellings.
func Names() []string {
	return []string{"dark", "light", "high-contrast", "colour-blind", "color-blind"}
}

// Get returns a built-in theme.
func Get(name string) (Theme, error) {
	switch name {
	case "dark":
		return Dark(), nil
	case "light":
		return Light(), nil
	case "high-contrast":
		return highContrast(), nil
	case "colour-blind", "color-blind":
		return colourBlind(), nil
	}
	return Theme{}, fmt.Errorf("there is no theme %q: choose one of %s", name, strings.Join(Names(), ", "))
}

// Color is a role's colour on a terminal of a given depth, or nil for the terminal's own.
func (t Theme) Color(role Role, depth colorprofile.Profile) color.Color {
	switch s := t.shades[role]; depth {
	case colorprofile.TrueColor:
		return s.full
	case colorprofile.ANSI256:
		return s.of256
	case colorprofile.ANSI:
		return s.of16
	}
	return nil
}

// Set gives the named role a colour: "#rrggbb", a palette number from "0" to "255", or "default" for the terminal's
// own. Terminals with fewer colours get the nearest that they have.
func (t *Theme) Set(role, value string) error {
	i := slices.Index(Roles(), role)
	if i < 0 {
		return fmt.Errorf("there is no colour role %q: choose one of %s", role, strings.Join(Roles(), ", "))
	}
	if value == "default" {
		t.shades[i] = shade{}
		return nil
	}
	c, ok := parse(value)
	if !ok {
		return fmt.Errorf(`%q is not a colour: write "#rrggbb" (in quotes), a number from 0 to 255, or "default"`, value)
	}
	t.shades[i] = shade{c, colorprofile.ANSI256.Convert(c), colorprofile.ANSI.Convert(c)}
	return nil
}

func parse(value string) (color.Color, bool) {
	if digits, isHex := strings.CutPrefix(value, "#"); isHex {
		n, err := strconv.ParseUint(digits, 16, 32)
		return rgb(uint32(n)), err == nil && len(digits) == len("rrggbb")
	}
	n, err := strconv.ParseUint(value, 10, 8)
	if n < 16 {
		return ansi.BasicColor(n), err == nil
	}
	return ansi.IndexedColor(n), err == nil
}

func rgb(hex uint32) color.Color {
	return color.RGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}
