package logscan

import (
	"cmp"
	"slices"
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
		mayBeType := strings.HasSuffix(word, ":") || after == ""
		isSourceCode := strings.HasSuffix(text[:len(text)-len(rest)], "except ")
		if mayBeType && !isSourceCode && isException(word, true) {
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
	// opened is the first line of a traceback that has not ended, and start that of the last one that has.
	opened, start         int
	afterFrame            bool
	exception, shellError line
}

func (t *traceback) add(number int, text string) tracebackPart {
	afterFrame := t.afterFrame
	t.afterFrame = strings.HasPrefix(text, `File "`)
	word, rest, _ := strings.Cut(text, " ")
	isOpen := t.opened > 0
	mayBeType := strings.HasSuffix(word, ":") || isOpen && rest == ""
	switch {
	case strings.Contains(text, tracebackHead):
		t.opened = number
		return framePart
	case t.afterFrame:
		if t.opened == 0 {
			t.opened = number
		}
		return framePart
	case mayBeType && isException(word, isOpen):
		t.start = cmp.Or(t.opened, number)
		t.opened = 0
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
		nearHook := l.number > 0 && number-l.number <= hookReach
		nearException := reason == nil || t.exception.number-l.number <= shellErrorReach
		if nearHook && nearException {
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
	if !startsUpper(class) || strings.ContainsFunc(word, isOutsideName) {
		return false
	}
	isErrorType := word != "Error" && strings.HasSuffix(class, "Error")
	if isErrorType || strings.HasSuffix(class, "Exception") {
		return true
	}
	hasModule := class != word
	return inTraceback && (isCamelCase(class) || hasModule)
}

// isOutsideName is true of a character that a dotted Python name cannot hold.
func isOutsideName(r rune) bool {
	if r == '.' || r == '_' {
		return false
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// isShellError is true of the errors of apt, curl and the like, and of the shell's own, such as "pip: not found".
func isShellError(word, text string) bool {
	switch word {
	case "E:", "error:", "curl:", "ERROR:":
		return true
	}
	endings := []string{"not found", ": Permission denied", ": No such file or directory", ": unbound variable"}
	endsIn := func(ending string) bool { return strings.HasSuffix(text, ending) }
	return strings.HasSuffix(word, ":") && slices.ContainsFunc(endings, endsIn)
}
