package terminal

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// patch is the output that turns one frame into the next.
type patch struct {
	bytes.Buffer
	style string
}

func (p *patch) setStyle(style string) {
	if style == p.style {
		return
	}
	if p.style != "" {
		p.WriteString(ansi.ResetStyle)
	}
	p.WriteString(style)
	p.style = style
}

// line rewrites only the stretch that differs where that is plainly safe, as for a timer, and otherwise the whole line.
func (p *patch) line(y int, was, is string) {
	if was == is {
		return
	}
	head, tail := commonEnds(was, is)
	before, old, text := is[:head], was[head:len(was)-tail], is[head:len(is)-tail]
	style, insideStyle := styleAtEnd(before)
	if !insideStyle && !strings.Contains(old+text, "\x1b") && isNarrow(was) && isNarrow(is) &&
		utf8.RuneCountInString(old) == utf8.RuneCountInString(text) {
		p.WriteString(ansi.CursorPosition(columns(before)+1, y+1))
		p.setStyle(style)
		p.WriteString(text)
		return
	}
	p.WriteString(ansi.CursorPosition(1, y+1))
	p.setStyle("")
	p.WriteString(ansi.EraseEntireLine)
	p.WriteString(strings.TrimRight(is, " "))
}

// commonEnds measures, in bytes and in whole characters, what two texts share at their start and at their end.
func commonEnds(a, b string) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head < shorter && head > 0 && !utf8.RuneStart(a[head]) {
		head--
	}
	for tail < shorter-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for tail > 0 && !utf8.RuneStart(a[len(a)-tail]) {
		tail--
	}
	return head, tail
}

// styleAtEnd returns the style in force at the end of a text, and whether the text stops inside its sequence.
func styleAtEnd(text string) (style string, inside bool) {
	start := strings.LastIndexByte(text, '\x1b')
	if start < 0 {
		return "", false
	}
	length := strings.IndexByte(text[start:], 'm') + 1
	if style = text[start : start+length]; style == ansi.ResetStyle {
		return "", false
	}
	return style, length == 0
}

// isNarrow reports whether every terminal agrees that each character is one cell wide.
func isNarrow(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		const boxesAndBlocks, end = 0x2500, 0x25fc
		return r >= utf8.RuneSelf && (r < boxesAndBlocks || r > end) && !strings.ContainsRune("·×…→↳≥✓✗", r)
	})
}

// columns is the width of a narrow text.
func columns(text string) int {
	n := 0
	for {
		plain, styled, found := strings.Cut(text, "\x1b")
		if n += utf8.RuneCountInString(plain); !found {
			return n
		}
		_, text, _ = strings.Cut(styled, "m")
	}
}
