package logscan

import (
	"strings"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/prose"
	"jtop/internal/diagnose/logscan/traceback"
)

// joiner makes one line of an error that has several: one that lists its causes, and one of Terraform's.
type joiner struct {
	emit   func(*logline.Line)
	pasted bool
	// held is an error that the next lines may continue. Its Number is 0 for none.
	held logline.Line
	// last is the number of the last line that has been joined to it.
	last int
	// inDetail is set in the paragraph that follows a title such as "Error: Client Error".
	inDetail bool
	// inList is set among the reasons that follow a command's "ERROR ...:". listIndent is that of the first.
	inList     bool
	listIndent int
}

func (j *joiner) add(l *logline.Line) {
	if j.held.Number != 0 && j.join(l) {
		return
	}
	if j.held.Number != 0 && l.Text == "" && !j.held.FromCharm() {
		return
	}
	j.flush()
	mayGoOn := l.Level == logline.Error && (j.pasted || !l.FromCharm()) || j.pasted && isTitled(l)
	if !mayGoOn {
		j.emit(l)
		return
	}
	j.held, j.last, j.inDetail, j.inList = *l, l.Number, false, false
}

func (j *joiner) flush() {
	if j.held.Number != 0 {
		j.emit(&j.held)
		j.held = logline.Line{}
	}
}

// join reports whether the line is part of the error that is held.
func (j *joiner) join(l *logline.Line) bool {
	if l.Level != logline.Unmarked && !l.InBox || l.Text == "" || isFence(l.Text) || isTitled(l) {
		return false
	}
	isPosition := isTitled(&j.held) && isSourcePosition(l.Text)
	switch {
	case isPosition:
	case isTitled(&j.held) && j.isDetail(l):
		j.inDetail = true
	case j.inList && j.isNextReason(l):
	case !j.continues(l):
		return false
	case !j.inList && j.pasted && isCommandError(&j.held):
		j.inList, j.listIndent = introduces(&j.held), indentOf(l)
	}
	if len(j.held.Whole) < 2*logline.MaxMessageBytes {
		j.held.Whole += " " + l.Text
		if !isPosition { // that names a resource, whose words are no part of the error
			j.held.Text += " " + l.Text
			j.held.Message += " " + l.Text
		}
	}
	j.last = l.Number
	return true
}

// isDetail is true inside Terraform's box. Where that is not drawn, a blank line comes before one paragraph of detail.
func (j *joiner) isDetail(l *logline.Line) bool {
	if l.InBox {
		return true
	}
	isAdjacent := l.Number == j.last+1
	startsDetail := !j.inDetail && !isAdjacent && !j.held.InBox && prose.KindOf(l.Text) != prose.Sentence
	return startsDetail && !opensTraceback(l.Text) || j.inDetail && isAdjacent
}

// isNextReason ends a list where it is too long to quote, so that what follows is still read.
func (j *joiner) isNextReason(l *logline.Line) bool {
	isInLine := l.Number == j.last+1 && indentOf(l) >= j.listIndent
	startsOther := prose.IsCommand(l.Text) || opensTraceback(l.Text) || isRowOfStatus(l) || isCommandError(l)
	return isInLine && !startsOther && len(j.held.Whole) < 2*logline.MaxMessageBytes
}

func indentOf(l *logline.Line) int { return len(l.Whole) - len(strings.TrimLeft(l.Whole, " ")) }

// introduces is true of an error whose words come on the next lines.
func introduces(l *logline.Line) bool { return l.Text == "ERROR" || strings.HasSuffix(l.Text, ":") }

// continues reports whether the line carries on an error that was wrapped, or that lists its causes.
func (j *joiner) continues(l *logline.Line) bool {
	if logline.HasPrefixFold(l.Text, "caused by") {
		return true
	}
	unfinished := introduces(&j.held) || strings.HasSuffix(j.held.Text, ".juju-log")
	if !unfinished || l.Number != j.last+1 || l.Writer == logline.Pebble {
		return false
	}
	return !opensTraceback(j.held.Text) && !opensTraceback(l.Text)
}

// isTitled is true of the first line of an error of Terraform's, and of many other commands'.
func isTitled(l *logline.Line) bool {
	return l.Level == logline.Unmarked && strings.HasPrefix(l.Text, "Error: ")
}

// isSourcePosition is true of the lines in which Terraform shows the resource that failed.
func isSourcePosition(text string) bool {
	number, _, isNumbered := strings.Cut(text, ": ")
	switch {
	case strings.HasPrefix(text, "with "):
		return strings.HasSuffix(text, ",")
	case strings.HasPrefix(text, "on "):
		return strings.Contains(text, " line ")
	}
	return isNumbered && strings.Trim(number, "0123456789") == ""
}

func opensTraceback(text string) bool {
	isFrame := strings.HasPrefix(text, `File "`)
	return isFrame || logline.ContainsAny(text, "Uncaught ", traceback.Head) || strings.HasSuffix(text, "Hook error:")
}

// isFence is true of Markdown's, and of the top and bottom of Terraform's box.
func isFence(text string) bool {
	if strings.HasPrefix(text, "```") {
		return strings.Count(text, "```") == 1
	}
	return strings.HasPrefix(text, "~~~") || text == "╷" || text == "╵"
}
