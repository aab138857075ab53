package logscan

import (
	"regexp"
	"slices"
	"strings"
)

// level is how a line is marked by the program that wrote it.
type level int

const (
	unmarked level = iota
	quiet
	warning
	failure
)

// line is a line without its quoting, times and padding.
type line struct {
	// last is the number of the last line that has been joined to this one.
	number, last int
	level        level
	// text starts at the level's word, if there is one.
	text string
	// bodyAt is where the message starts in text, after the level, module and source position.
	bodyAt int
	// entity is the unit that wrote the line, or the Kubernetes object that an event is about.
	entity string
	// fromCharm marks the output of a hook, as against that of Juju's agent.
	fromCharm bool
}

// parseLine looks among a line's first words for a level or an event's type, and notes a unit's tag on the way.
func parseLine(number int, raw string) line {
	text := collapseSpace(withoutJob(raw))
	text = withoutDate(strings.TrimLeft(text, "> "))
	l := line{number: number, last: number, text: text}

	const maxPrefixWords = 12
	rest := text
	plainWords := 0 // a log's prefix has few of these, and a sentence many
	for words := 0; rest != "" && words < maxPrefixWords; words++ {
		word, after, _ := strings.Cut(rest, " ")
		inEventColumns := words <= 4 && plainWords <= 1 // a namespace and an age may come first
		if inEventColumns && isEventType(word) && startsUpper(after) {
			return l.asEvent(word, rest)
		}
		level := levelOf(word)
		if level != unmarked && (plainWords == 0 || followsTime(l.text, rest)) {
			return l.asLogged(level, rest)
		}
		switch unit := unitOfTag(word); {
		case unit != "":
			l.entity = unit
		case plainWords == 0 && isTime(word):
			l.text = after
		case isPlainWord(word):
			plainWords++
		}
		rest = after
	}
	return l
}

// isPlainWord leaves out labels such as "machine:", and the "E" that pytest puts before an error.
func isPlainWord(word string) bool {
	isLabel := strings.HasSuffix(word, ":") || word == "E"
	return startsLetter(word) && !isLabel && !hasDigit(word)
}

// withoutJob removes the job and step that "gh run view --log" puts before each line's time.
func withoutJob(raw string) string {
	_, rest, found := strings.Cut(raw, "\t")
	if !found {
		return raw
	}
	_, rest, _ = strings.Cut(rest, "\t")
	word, _, _ := strings.Cut(strings.TrimPrefix(rest, "\ufeff"), " ")
	if strings.HasSuffix(word, "Z") && isTime(word) {
		return rest
	}
	return raw
}

// spelledDate matches "Fri, 20 Jun 2025 01:45:27 GMT", and the journal's "Jun 20 01:45:27 host program[1]:".
var spelledDate = regexp.MustCompile(
	`^[A-Z][a-z]{2}(?:, \d+ \w{3} \d{4} [\d:]{8} [A-Z]{3}| \d+ [\d:]{8} \S+ \S+:)(?: |$)`)

func withoutDate(text string) string {
	if len(text) > 3 && (text[3] == ',' || text[3] == ' ') {
		return text[len(spelledDate.FindString(text)):]
	}
	return text
}

// followsTime reports whether the word before rest is a time or a tag, as in a log's prefix and not in a sentence.
func followsTime(text, rest string) bool {
	before := strings.TrimSuffix(text[:len(text)-len(rest)], " ")
	word := before[strings.LastIndexByte(before, ' ')+1:]
	return isTime(word) || hasDigit(word) && strings.HasSuffix(word, ":")
}

func (l line) asLogged(level level, text string) line {
	l.level, l.text = level, text
	_, message, _ := strings.Cut(text, " ")
	module, after, _ := strings.Cut(message, " ")
	if name, ok := strings.CutPrefix(module, "unit."); ok {
		if unit, _, _ := strings.Cut(name, "."); strings.Contains(unit, "/") {
			l.entity = unit
		}
		l.fromCharm = true
	}
	l.fromCharm = l.fromCharm || module == "juju-log"
	l.bodyAt = len(text) - len(message)
	if l.fromCharm || strings.HasPrefix(module, "juju.") {
		l.bodyAt = len(text) - len(after)
		if position, rest, _ := strings.Cut(after, " "); strings.Contains(position, ".go:") {
			l.bodyAt = len(text) - len(rest)
		}
	}
	return l
}

// asEvent reads a row of "kubectl get events" or "kubectl describe".
func (l line) asEvent(eventType, text string) line {
	l.level, l.text = quiet, text
	if eventType == "Warning" {
		l.level = warning
	}
	if words := strings.SplitN(text, " ", 4); len(words) == 4 {
		object := strings.Replace(words[2], "persistentvolumeclaim/", "pvc/", 1)
		kind, _, hasKind := strings.Cut(object, "/")
		if hasKind && slices.Contains([]string{"pod", "service", "pvc"}, kind) {
			l.entity = object
		}
	}
	return l
}

func (l line) body() string { return l.text[l.bodyAt:] }

// subject is the text to match. For speed it leaves out the level and module of a quiet line, as most lines are.
func (l line) subject() string {
	if l.level == quiet {
		return l.body()
	}
	return l.text
}

// continues reports whether the line carries on an error that was wrapped, or that lists its causes.
func (l line) continues(previous line) bool {
	if l.level != unmarked || l.text == "" {
		return false
	}
	if hasPrefixFold(l.text, "caused by") {
		return true
	}
	unfinished := strings.HasSuffix(previous.text, ":") || strings.HasSuffix(previous.text, ".juju-log")
	if !unfinished || l.number != previous.last+1 {
		return false
	}
	isTraceback := previous.opensTraceback() || strings.Contains(l.text, tracebackHead)
	return !isTraceback && !isFence(l.text)
}

func (l line) opensTraceback() bool {
	return containsAny(l.text, "Uncaught exception", tracebackHead) || strings.HasSuffix(l.text, "Hook error:")
}

func isFence(text string) bool {
	return strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1 || strings.HasPrefix(text, "~~~")
}

func isEventType(word string) bool { return word == "Warning" || word == "Normal" }

func levelOf(word string) level {
	word = strings.TrimPrefix(word, "[")
	if !startsUpper(word) {
		return unmarked
	}
	switch strings.TrimSuffix(strings.TrimSuffix(word, ":"), "]") {
	case "TRACE", "DEBUG", "INFO":
		return quiet
	case "WARN", "WARNING":
		return warning
	case "ERROR", "CRITICAL", "FATAL":
		return failure
	}
	return unmarked
}

// unitOfTag turns "unit-my-app-0:" into "my-app/0".
func unitOfTag(word string) string {
	name, ok := strings.CutPrefix(word, "unit-")
	if !ok {
		return ""
	}
	name, _, _ = strings.Cut(strings.TrimSuffix(name, ":"), "[")
	app := trimDigits(name)
	if len(app) < 2 || len(app) == len(name) || app[len(app)-1] != '-' {
		return ""
	}
	return app[:len(app)-1] + "/" + name[len(app):]
}

// isTime is true of dates and times such as 2026-01-02, 10:14:02.5 and [2026-01-02T10:14:02Z].
func isTime(word string) bool {
	word = strings.TrimPrefix(word, "[")
	if len(word) < len("10:14:02") || !isDigit(word[0]) {
		return false
	}
	hasSeparator := word[2] == ':' || word[4] == '-' || word[4] == '/'
	if !hasSeparator {
		return false
	}
	for i := range len(word) {
		if !isTimeByte(word[i]) {
			return false
		}
	}
	return true
}

func isTimeByte(c byte) bool {
	switch c {
	case '+', ',', '-', '.', '/', ':', 'T', 'Z', ']':
		return true
	}
	return isDigit(c)
}
