package form

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/ui/internal/field"
)

// Question asks for one value.
type Question struct {
	Name string
	// Facts is a line such as "integer · required · default 5".
	Facts, Description string
	// Start is the text that it begins with.
	Start string
	// Choices are stepped through with the arrows. Check decides whether anything else may be typed.
	Choices []string
	// Lines says that a value without choices can have several lines.
	Lines bool
	// Check says what is wrong with a value, without quoting a secret.
	Check func(text string) error
	// Secret reports whether a value must not be echoed. It may be nil.
	Secret func(text string) bool
}

// entry is a question and its answer so far.
type entry struct {
	Question
	area   *field.Area
	masked bool
	// picked is true of a choice that was not typed. Typing replaces it.
	picked bool
	// fault says why the last value or paste was refused.
	fault string
}

func newEntry(q Question) *entry {
	e := &entry{Question: q, area: field.NewArea()}
	e.put(q.Start)
	if e.area.Text() != q.Start {
		e.put("")
		e.fault = "The present value cannot be edited here. What you type replaces it."
	}
	return e
}

func (e *entry) put(text string) {
	e.area.Clear()
	e.picked = false
	e.insert(text)
	e.picked = len(e.Choices) > 0
}

func (e *entry) insert(text string) {
	if e.picked {
		e.area.Clear()
	}
	err := e.area.Insert(text)
	e.changed()
	if err != nil {
		e.fault = "Nothing was put in: " + err.Error() + "."
	}
}

func (e *entry) changed() {
	e.picked, e.fault = false, ""
	e.masked = e.Secret != nil && e.Secret(e.area.Text())
}

func (e *entry) takes(key tea.KeyPressMsg) bool {
	if key.Text != "" {
		e.insert(key.Text)
		return true
	}
	choosing := len(e.Choices) > 0 && slices.Contains([]string{"left", "right"}, key.String())
	before := e.area.Text()
	if choosing || !e.area.Edit(key) {
		return false
	}
	if e.area.Text() != before {
		e.changed()
	}
	return true
}

func (e *entry) stepChoice(direction int) {
	n := len(e.Choices)
	at := slices.Index(e.Choices, e.area.Text())
	if at < 0 && direction < 0 {
		at = 0
	}
	if n > 0 {
		e.put(e.Choices[(at+direction+n)%n])
	}
}

// canClear is false of a choice that must be made, which typing or an arrow replaces.
func (e *entry) canClear() bool {
	return e.area.Text() != "" && (len(e.Choices) == 0 || e.Check("") == nil)
}

func (e *entry) canBreakLine() bool { return e.Lines && len(e.Choices) == 0 && e.area.Text() != "" }

// check reports whether the answer is good, and notes the reason if not.
func (e *entry) check() bool {
	e.fault = ""
	if err := e.Check(e.area.Text()); err != nil {
		e.fault = err.Error()
	}
	return e.fault == ""
}

// size describes a value that may not all be in sight, and is otherwise "".
func (e *entry) size() string {
	const longLine = 200
	text := e.area.Text()
	var parts []string
	if e.masked {
		parts = append(parts, "not shown")
	}
	if lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1; lines > 1 {
		parts = append(parts, diagnose.Count(lines, "line"))
	}
	if len(text) > longLine || (e.masked && text != "") {
		parts = append(parts, diagnose.Count(len([]rune(text)), "character"))
	}
	if strings.HasSuffix(text, "\n") {
		parts = append(parts, "ends with a line break")
	}
	return report.Join(parts...)
}
