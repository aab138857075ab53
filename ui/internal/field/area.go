package field

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"jtop/themes"
	"jtop/ui/internal/paint"
)

// mostBytes bounds the text of an Area.
const mostBytes = 64 << 10

// Bubbles' inputs all turn tabs into spaces, and its one-line input does so with line breaks. These stand in for them.
const lineBreak, tab = '\u2028', '\u2029'

// Area is text of any number of lines. What is put in comes out unchanged, but that every line ends in LF.
type Area struct {
	input textinput.Model
}

// NewArea returns an empty Area.
func NewArea() *Area { return &Area{newInput()} }

// Text is what has been typed.
func (a *Area) Text() string {
	return strings.NewReplacer(string(lineBreak), "\n", string(tab), "\t").Replace(a.input.Value())
}

// Clear empties the area.
func (a *Area) Clear() { a.input.Reset() }

// Insert puts all of a text at the cursor, or none of it and says why.
func (a *Area) Insert(text string) error {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text) // terminals paste a line break as CR
	if strings.ContainsFunc(text, wouldBeLost) {
		return errors.New("it holds a control character, or bytes that are not text")
	}
	if len(a.Text())+len(text) > mostBytes {
		return fmt.Errorf("a value can have at most %d KiB", mostBytes>>10)
	}
	text = strings.NewReplacer("\n", string(lineBreak), "\t", string(tab)).Replace(text)
	a.input, _ = a.input.Update(tea.PasteMsg{Content: text})
	return nil
}

func wouldBeLost(r rune) bool {
	if r == '\n' || r == '\t' {
		return false
	}
	return unicode.IsControl(r) || slices.Contains([]rune{utf8.RuneError, lineBreak, tab}, r)
}

// Edit gives the area a key that moves or deletes, and reports whether it was one.
func (a *Area) Edit(key tea.KeyPressMsg) bool {
	if !edits(a.input.KeyMap, key) {
		return false
	}
	a.input, _ = a.input.Update(key)
	return true
}

// StepLine takes the cursor to the end of the next line, or the previous one, and reports whether there is one.
func (a *Area) StepLine(direction int) bool {
	letters := []rune(a.input.Value())
	var ends []int
	for i, letter := range letters {
		if letter == lineBreak {
			ends = append(ends, i)
		}
	}
	ends = append(ends, len(letters))
	current, _ := slices.BinarySearch(ends, a.input.Position())
	next := current + direction
	if next < 0 || next >= len(ends) {
		return false
	}
	a.input.SetCursor(ends[next])
	return true
}

// Look says how an Area is drawn.
type Look struct {
	Width, Height  int
	Cursor, Masked bool
}

// Lines draws the lines round the cursor.
func (a *Area) Lines(c paint.Canvas, look Look) []paint.Line {
	letters, at := []rune(a.input.Value()), a.input.Position()
	if look.Masked {
		letters = slices.Repeat([]rune{'*'}, min(len(letters), max(look.Width-1, 0)))
		at = min(at, len(letters))
	}
	rows := rowsOf(c, letters, look.Width-1)
	current := 0
	for current+1 < len(rows) && rows[current+1].start <= at {
		current++
	}
	first := max(current-look.Height+1, 0)
	var lines []paint.Line
	for i, r := range rows[first:min(first+look.Height, len(rows))] {
		if look.Cursor && first+i == current {
			lines = append(lines, withCursor(letters[r.start:r.end], at-r.start))
		} else {
			lines = append(lines, paint.Line{paint.Plain.Of(drawn(letters[r.start:r.end]))})
		}
	}
	return lines
}

// row is the letters that are drawn on one line.
type row struct{ start, end int }

func rowsOf(c paint.Canvas, letters []rune, width int) []row {
	var rows []row
	start, used := 0, 0
	for i, letter := range letters {
		if letter == lineBreak {
			rows = append(rows, row{start, i})
			start, used = i+1, 0
			continue
		}
		cells := 1
		if letter >= utf8.RuneSelf {
			cells = c.Measure(paint.Plain.Of(drawn(letters[i : i+1])))
		}
		if used > 0 && used+cells > width {
			rows = append(rows, row{start, i})
			start, used = i, 0
		}
		used += cells
	}
	return append(rows, row{start, len(letters)})
}

func withCursor(letters []rune, at int) paint.Line {
	before := paint.Plain.Of(drawn(letters[:at]))
	if at == len(letters) {
		return paint.Line{before, paint.Accent.Of(themes.GlyphFull)}
	}
	cursor := (paint.Accent | paint.Badge).Of(drawn(letters[at : at+1]))
	return paint.Line{before, cursor, paint.Plain.Of(drawn(letters[at+1:]))}
}

// drawn gives each letter something that can be seen.
func drawn(letters []rune) string {
	return strings.Map(func(letter rune) rune {
		switch {
		case letter == tab:
			return '→'
		case !unicode.IsGraphic(letter):
			return '?'
		}
		return letter
	}, string(letters))
}
