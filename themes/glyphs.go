package themes

import (
	"strings"
	"unicode/utf8"
)

// The glyphs, by meaning. Each is one cell wide, and so is its form in ASCII.
const (
	GlyphOK       = "●"
	GlyphProgress = "○"
	GlyphWarning  = "▲"
	GlyphFailed   = "✗"
	GlyphDone     = "✓"
	GlyphFolded   = "▸"
	GlyphUnfolded = "▾"
	GlyphBecause  = "↳"
	GlyphArrow    = "→"
	GlyphCursor   = "▌"
	GlyphFull     = "█"
	GlyphEmpty    = "░"
	GlyphCut      = "…"
)

// ASCII rewrites text for a terminal that can show nothing else. Glyphs keep their width, a few signs are spelt out,
// and any other character becomes "?".
func ASCII(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	var plain strings.Builder
	for _, r := range text {
		if r < utf8.RuneSelf {
			plain.WriteRune(r)
		} else {
			plain.WriteString(asciiFor(r))
		}
	}
	return plain.String()
}

func asciiFor(r rune) string {
	const glyphs, standIns = "●○▲⚠✗✓▸▾↳▌█░─│├└╭╮╰╯·–—‘’“”×\u00a0", `*o!!x++->>#.-||` + "`" + `++++---''""x `
	switch r {
	case '…':
		return "..."
	case '≥':
		return ">="
	case '→':
		return "->"
	}
	if at := strings.IndexRune(glyphs, r); at >= 0 {
		i := utf8.RuneCountInString(glyphs[:at])
		return standIns[i : i+1]
	}
	return "?"
}
