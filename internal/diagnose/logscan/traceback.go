package logscan

import (
	"strings"
	"unicode"
)

// Exception finds the last Python traceback, or else the last error of apt or the shell, among the texts of a unit's
// log messages. It returns the index of the message in which that starts, and its exception line with secrets removed.
func Exception(lines []string) (start int, exception string, ok bool) {
	var t traceback
	for i, message := range lines {
		for text := range strings.Lines(message) {
			for _, part := range unfold(collapseSpace(text)) {
				t.add(i+1, part)
			}
		}
	}
	if t.exception.number > 0 && t.exception.number+shellErrorReach >= t.shellError.number {
		return t.start - 1, excerpt(t.exception.text), true
	}
	if t.shellError.number > 0 {
		return t.shellError.number - 1, excerpt(t.shellError.text), true
	}
	return 0, "", false
}

const (
	tracebackHead = "Traceback (most recent call last)"
	// shellErrorReach is how many lines apart a tool's own error and the traceback that it caused may be.
	shellErrorReach = 60
	// hookReach is how many lines of a busy log may lie between an exception and Juju's report of the hook.
	hookReach = 500
)

// unfold takes apart a traceback whose line breaks have become spaces.
func unfold(text string) []string {
	head, lastFrame := strings.LastIndex(text, tracebackHead), strings.LastIndex(text, `File "`)
	if head < 0 || lastFrame < head {
		return []string{text}
	}
	for rest := text[lastFrame:]; rest != ""; _, rest, _ = strings.Cut(rest, " ") {
		word, after, _ := strings.Cut(rest, " ")
		if (strings.HasSuffix(word, ":") || after == "") && isException(word, true) && !strings.HasSuffix(text[:len(text)-len(rest)], "except ") {
			return []string{tracebackHead, rest}
		}
	}
	return []string{tracebackHead}
}

type tracebackPart int

const (
	noPart tracebackPart = iota
	framePart
	exceptionPart
)

// traceback follows the output of one unit. It does not rely on indentation, which pasting loses.
type traceback struct {
	opened, start         int
	afterFrame            bool
	exception, shellError line
}

func (t *traceback) add(number int, text string) tracebackPart {
	afterFrame := t.afterFrame
	t.afterFrame = strings.HasPrefix(text, `File "`)
	word, rest, _ := strings.Cut(text, " ")
	switch {
	case strings.Contains(text, tracebackHead):
		t.opened = number
		return framePart
	case t.afterFrame:
		if t.opened == 0 {
			t.opened = number
		}
		return framePart
	case (rest == "" && t.opened > 0 || strings.HasSuffix(word, ":")) && isException(word, t.opened > 0):
		if t.start, t.opened = t.opened, 0; t.start == 0 {
			t.start = number
		}
		t.exception = line{number: number, text: text}.shortened()
		return exceptionPart
	case afterFrame:
		return framePart
	case isShellError(word, text):
		t.shellError = line{number: number, text: text}.shortened()
	}
	return noPart
}

// take hands over the lines that explain a hook's failure at a line, so that they do not explain a later one.
func (t *traceback) take(number int) (reason []line) {
	for _, l := range []line{t.exception, t.shellError} {
		if l.number > 0 && number-l.number <= hookReach && (reason == nil || t.exception.number-l.number <= shellErrorReach) {
			reason = append(reason, l)
		}
	}
	*t = traceback{}
	return reason
}

// isException is true of the name of a Python exception. Outside a traceback, only the usual endings are trusted.
func isException(word string, inTraceback bool) bool {
	word = strings.TrimSuffix(word, ":")
	class := word[strings.LastIndexByte(word, '.')+1:]
	if !startsUpper(class) || strings.ContainsFunc(word, func(r rune) bool {
		return r != '.' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		return false
	}
	if len(word) > len("Error") && strings.HasSuffix(class, "Error") || strings.HasSuffix(class, "Exception") {
		return true
	}
	camelCase := strings.ContainsFunc(class[1:], unicode.IsUpper) && strings.ContainsFunc(class, unicode.IsLower)
	return inTraceback && (camelCase || class != word)
}

func isShellError(word, text string) bool {
	if word == "E:" || word == "error:" || word == "curl:" || word == "ERROR:" {
		return true
	}
	return strings.HasSuffix(word, ":") && (strings.HasSuffix(text, "not found") || strings.HasSuffix(text, ": Permission denied") ||
		strings.HasSuffix(text, ": No such file or directory") || strings.HasSuffix(text, ": unbound variable"))
}
