package logline

import (
	"slices"
	"strings"
)

// prefix is what has been read of the words before a line's message.
type prefix struct {
	Line
	date, clock string
	// plainWords counts words such as "failed". A log's prefix has few of these, and a sentence many.
	plainWords int
	// mayPrecedeLevel is set if the last word was a time or a tag.
	mayPrecedeLevel bool
}

// Parse looks among a line's first words for a level or an event's type, and notes its time and tag on the way.
func Parse(number int, raw string) Line {
	var p prefix
	p.Number = number
	text := raw
	if !startsAsRecord(raw) || hasOddSpace(raw) || strings.IndexByte(raw, '#') > 0 {
		text = p.withoutMargin(raw)
	}
	p.read(strings.TrimRight(text, " \r"))
	p.Time = parseTime(p.date, p.clock)
	return p.Line
}

// startsAsRecord is true of nearly all lines that Juju writes, and spares them the search for a margin.
func startsAsRecord(raw string) bool {
	return raw != "" && (isDigit(raw[0]) || strings.HasPrefix(raw, "unit-") || strings.HasPrefix(raw, "machine-"))
}

func (p *prefix) read(text string) {
	const maxWords = 12
	p.startAt(text)
	rest := p.Text
	for words := 0; rest != "" && words < maxWords; words++ {
		word, after, _ := strings.Cut(rest, " ")
		inEventColumns := words <= 4 && p.plainWords <= 1 // a namespace and an age may come first
		if inEventColumns && isEventType(word) && StartsUpper(trimSpaces(after)) {
			p.readEvent(word, rest)
			return
		}
		if level := levelOf(word); level != Unmarked && (p.plainWords == 0 || p.mayPrecedeLevel) {
			p.readRecord(level, rest, trimSpaces(after))
			return
		}
		if level, message := cutPythonLevel(word); level != Unmarked && p.plainWords == 0 {
			p.Level, p.Text, p.Message = level, rest, rest[len(word)-len(message):]
			return
		}
		if p.plainWords == 0 && unitOfModule(word) != "" { // a record that has lost its level
			p.readRecord(Warning, rest, rest)
			return
		}
		if isExceptionLabel(word) { // its message may quote a level
			return
		}
		p.note(withoutMatchPlace(word), after)
		rest = trimSpaces(after)
	}
}

// startAt drops what has been read so far.
func (p *prefix) startAt(text string) { p.Text, p.Message, p.Whole = trimSpaces(text), text, text }

// note reads a word that is not a level.
func (p *prefix) note(word, after string) {
	followsTime := p.mayPrecedeLevel
	timely := isTime(word)
	p.mayPrecedeLevel = timely || strings.HasSuffix(word, ":") && hasDigit(word)
	switch {
	case timely:
		isValue := after == "" && p.Text != word // as in "since: 2026-01-02"
		if p.plainWords == 0 && !isValue {
			p.startAt(after)
		}
		p.noteTime(word)
	case isTag(word):
		p.Tag, _, _ = strings.Cut(strings.TrimSuffix(word, ":"), "[")
		p.Entity = UnitOfTag(p.Tag)
	case p.plainWords > 0:
		if isPlainWord(word) {
			p.plainWords++
		}
	case word == "[pebble]":
		p.Writer = Pebble
	case word == "[container-agent]":
		p.InPod = true
		p.startAt(after)
	case word == "E" && (after == "" || after[0] == ' '):
		p.Writer = Test
		p.startAt(after)
	case isProcess(word):
		p.OfDaemon = true
	case followsTime && isServiceName(word):
		p.Message, p.Whole, p.OfDaemon = after, after, true
	case isPlainWord(word):
		p.plainWords++
	}
}

// noteTime prefers the later of two times: the earlier is that of CI, or of the program that passed the line on.
func (p *prefix) noteTime(word string) {
	word = strings.Trim(word, "[]")
	switch {
	case word[2] == ':':
		if p.clock != "" {
			p.date = ""
		}
		p.clock = word
	case len(word) > len("2006-01-02"):
		p.date, p.clock = word[:10], word[11:]
	default:
		p.date, p.clock = word, ""
	}
}

// readRecord reads from the level on. fields is what follows the level.
func (p *prefix) readRecord(level Level, text, fields string) {
	p.Level, p.Text, p.Message = level, text, fields
	module, message, _ := strings.Cut(fields, " ")
	position, afterPosition, _ := strings.Cut(message, " ")
	hasPosition := isPosition(position)
	if hasPosition {
		message = afterPosition
	}
	byHook := p.isBareHook(module) && (!hasPosition || strings.HasPrefix(position, "logger.go"))
	switch {
	case byHook, hasPosition, isJujuModule(module):
		p.Message = message
		p.setModule(module, byHook)
		if p.Writer == Unknown && (p.Tag != "" || p.date != "" && strings.HasPrefix(module, "juju.")) {
			p.Writer = Agent
		}
	case p.Tag != "":
		p.Writer = Agent
	case strings.Contains(module, ".py:"): // Python's logging, as in a test, which may quote a record of Juju's
		p.Module, p.Message = module, message
		if isTag(position) {
			p.Level = Unmarked
			p.read(message)
		}
	}
}

// isBareHook is true of the module of a hook's output in a pod, which is only the hook's name.
func (p *prefix) isBareHook(module string) bool {
	return isHookModule(module) && (p.InPod || p.date != "" && IsHookName(module))
}

// IsHookName tells the name of one of the uniter's common hooks from that of an action.
func IsHookName(name string) bool {
	switch name {
	case "install", "start", "stop", "remove", "upgrade-charm", "update-status":
		return true
	}
	dash := strings.LastIndexByte(name, '-')
	switch name[dash+1:] {
	case "changed", "elected", "joined", "created", "departed", "broken", "ready", "attached", "detaching":
		return dash > 0
	}
	return false
}

func isHookModule(module string) bool {
	return StartsLower(module) && module != "juju" && module != "jujuc" && !strings.Contains(module, ".")
}

func isJujuModule(word string) bool {
	return strings.HasPrefix(word, "juju.") || strings.HasPrefix(word, "unit.") || word == "juju-log"
}

// isPosition is true of "runhook.go:180".
func isPosition(word string) bool {
	file := trimDigits(word)
	return len(file) < len(word) && strings.HasSuffix(file, ".go:")
}

func (l *Line) setModule(module string, byHook bool) {
	l.Module = module
	switch {
	case module == "juju-log" || strings.HasSuffix(module, ".juju-log"):
		l.Writer = JujuLog
		l.Message = withoutRelation(l.Message)
	case byHook || strings.HasPrefix(module, "unit."):
		l.Writer = Hook
	case strings.HasPrefix(module, "juju.worker"):
		l.Writer = Agent
	}
	if unit := unitOfModule(module); unit != "" {
		l.Entity = unit
	}
}

// withoutRelation removes what juju-log puts before a message in a relation hook, such as "db:3: ".
func withoutRelation(message string) string {
	word, rest, _ := strings.Cut(message, " ")
	id, isLabel := strings.CutSuffix(word, ":")
	if !isLabel || !StartsLower(word) {
		return message
	}
	if name := trimDigits(id); name == id || !strings.HasSuffix(name, ":") {
		return message
	}
	return rest
}

// readEvent reads a row of "kubectl get events" or "kubectl describe".
func (p *prefix) readEvent(eventType, text string) {
	p.Level, p.Text, p.Message = Quiet, text, text
	if eventType == "Warning" {
		p.Level = Warning
	}
	if words := strings.SplitN(Collapse(text), " ", 4); len(words) == 4 {
		object := strings.Replace(words[2], "persistentvolumeclaim/", "pvc/", 1)
		kind, _, hasKind := strings.Cut(object, "/")
		if hasKind && slices.Contains([]string{"pod", "service", "pvc"}, kind) {
			p.Entity = object
		}
	}
}

// cutPythonLevel reads the "ERROR:root:text" of Python's logging, when that has not been given a format.
func cutPythonLevel(word string) (Level, string) {
	if !StartsUpper(word) {
		return Unmarked, ""
	}
	level, rest, _ := strings.Cut(word, ":")
	_, message, found := strings.Cut(rest, ":")
	if !found {
		return Unmarked, ""
	}
	return levelOf(level), message
}

func isExceptionLabel(word string) bool {
	class, isLabel := strings.CutSuffix(word, ":")
	return isLabel && class != "Error" && (strings.HasSuffix(class, "Error") || strings.HasSuffix(class, "Exception"))
}

// withoutMatchPlace removes the line number that "grep -n" puts before a tag.
func withoutMatchPlace(word string) string {
	if !strings.HasSuffix(word, ":") {
		return word
	}
	if rest := strings.TrimLeft(word, "0123456789"); len(rest) < len(word) && isTag(rest[1:]) {
		return rest[1:]
	}
	return word
}

func isEventType(word string) bool { return word == "Warning" || word == "Normal" }

// isPlainWord leaves out labels such as "machine:", and the "E" that pytest puts before an error.
func isPlainWord(word string) bool {
	isLabel := strings.HasSuffix(word, ":") || word == "E"
	return (StartsLower(word) || StartsUpper(word)) && !isLabel && !hasDigit(word)
}

// isServiceName is true of "[mysqld]", which Pebble puts before that service's output.
func isServiceName(word string) bool {
	return strings.HasPrefix(word, "[") && strings.HasSuffix(word, "]") && StartsLower(word[1:])
}

// isProcess is true of "patroni[812]:".
func isProcess(word string) bool {
	name, hasID := strings.CutSuffix(word, "]:")
	return hasID && strings.HasSuffix(trimDigits(name), "[")
}

func levelOf(word string) Level {
	word = strings.TrimPrefix(word, "[")
	if !StartsUpper(word) {
		return Unmarked
	}
	switch strings.TrimSuffix(strings.TrimSuffix(word, ":"), "]") {
	case "TRACE", "DEBUG", "INFO":
		return Quiet
	case "WARN", "WARNING":
		return Warning
	case "ERROR", "CRITICAL", "FATAL":
		return Error
	}
	return Unmarked
}
