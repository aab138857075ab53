package logscan

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxLineBytes = 64 << 10

// newLineScanner ends lines at LF, CRLF or CR, and drops what a line has beyond maxLineBytes.
func newLineScanner(r io.Reader) *bufio.Scanner {
	var dropping, afterCR bool
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 4*maxLineBytes), 4*maxLineBytes)
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		for start := 0; start < len(data); {
			if afterCR {
				if afterCR = false; data[start] == '\n' {
					start++
					continue
				}
			}
			rest := data[start:]
			end := lineEnd(rest)
			if end < 0 && !atEOF && len(rest) < maxLineBytes {
				return start, nil, nil
			}
			wasDropping, next := dropping, start+end+1
			if dropping = end < 0; dropping {
				end, next = len(rest), len(data)
			} else {
				afterCR = rest[end] == '\r'
			}
			if !wasDropping {
				return next, rest[:min(end, maxLineBytes)], nil
			}
			start = next
		}
		return len(data), nil, nil
	})
	return lines
}

// lineEnd looks a window at a time, so that a file with only one kind of line end is not searched whole for the other.
func lineEnd(data []byte) int {
	const window = 512
	for start := 0; start < len(data); start += window {
		part := data[start:min(start+window, len(data))]
		end := bytes.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if cr := bytes.IndexByte(part, '\r'); cr >= 0 {
			end = cr
		}
		if end >= 0 {
			return start + end
		}
	}
	return -1
}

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

func parseLine(number int, raw string) line {
	l := line{number: number, last: number, text: withoutDate(strings.TrimLeft(collapseSpace(withoutJob(raw)), "> "))}
	const maxPrefixWords = 12
	rest, plain := l.text, 0
	for words := 0; rest != "" && words < maxPrefixWords; words++ {
		word, after, _ := strings.Cut(rest, " ")
		if isEventType(word) && words <= 4 && plain <= 1 && startsUpper(after) {
			return l.asEvent(word, rest)
		}
		if level := levelOf(word); level != unmarked && (plain == 0 || hasDigit(l.text[:len(l.text)-len(rest)]) && followsTime(l.text, rest)) {
			return l.asLogged(level, rest)
		}
		if unit := unitOfTag(word); unit != "" {
			l.entity = unit
		} else if isTime(word) && plain == 0 {
			l.text = after
		} else if !hasDigit(word) && startsLetter(word) && word[len(word)-1] != ':' && word != "E" {
			plain++
		}
		rest = after
	}
	return l
}

// withoutJob removes the job and step that "gh run view --log" puts before each line's time.
func withoutJob(raw string) string {
	if _, rest, ok := strings.Cut(raw, "\t"); ok {
		_, rest, _ = strings.Cut(rest, "\t")
		if word, _, _ := strings.Cut(strings.TrimPrefix(rest, "\ufeff"), " "); strings.HasSuffix(word, "Z") && isTime(word) {
			return rest
		}
	}
	return raw
}

// spelledDate matches "Fri, 20 Jun 2025 01:45:27 GMT", and the journal's "Jun 20 01:45:27 host program[1]:".
var spelledDate = regexp.MustCompile(`^[A-Z][a-z]{2}(?:, \d+ \w{3} \d{4} [\d:]{8} [A-Z]{3}| \d+ [\d:]{8} \S+ \S+:)(?: |$)`)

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
		if kind, _, _ := strings.Cut(object, "/"); kind != object && (kind == "pod" || kind == "service" || kind == "pvc") {
			l.entity = object
		}
	}
	return l
}

func (l line) body() string { return l.text[l.bodyAt:] }

// subject is the text to match. Most lines are quiet, and which module wrote those is not worth the time to search.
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
	open := strings.HasSuffix(previous.text, ":") || strings.HasSuffix(previous.text, ".juju-log")
	return open && l.number == previous.last+1 && !previous.opensTraceback() &&
		!strings.Contains(l.text, tracebackHead) && !isFence(l.text)
}

func (l line) opensTraceback() bool {
	return strings.Contains(l.text, "Uncaught exception") || strings.HasSuffix(l.text, "Hook error:") || strings.Contains(l.text, tracebackHead)
}

func isFence(text string) bool {
	return strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1 || strings.HasPrefix(text, "~~~")
}

func isEventType(word string) bool { return word == "Warning" || word == "Normal" }

func levelOf(word string) level {
	if word = strings.TrimPrefix(word, "["); !startsUpper(word) {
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
	if len(word) < len("10:14:02") || !isDigit(word[0]) || word[2] != ':' && word[4] != '-' && word[4] != '/' {
		return false
	}
	for i := range len(word) {
		if c := word[i]; (c < '+' || c > ':') && c != 'T' && c != 'Z' && c != ']' { // "+,-./0123456789:" are in a row
			return false
		}
	}
	return true
}

// collapseSpace makes one space of any run of blanks, so that padding and its loss read alike.
func collapseSpace(text string) string {
	if isSingleSpacedASCII(text) {
		return strings.TrimSuffix(text, " ")
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b'
	}), " ")
}

// isSingleSpacedASCII takes eight bytes at a time, as it sees every byte of the log.
func isSingleSpacedASCII(text string) bool {
	const ones, highs, spaces = 0x0101010101010101, 0x8080808080808080, 0x2020202020202020
	for ; len(text) >= 8; text = text[7:] { // the overlap catches a pair of spaces on the border
		word := binary.LittleEndian.Uint64([]byte(text[:8]))
		pairs := (word ^ spaces) | (word>>8 ^ spaces) // a zero byte where a space precedes a space
		if (word|(word-spaces)|(pairs-ones)&^pairs)&highs != 0 {
			return false
		}
	}
	for i := range len(text) {
		if text[i] < ' ' || text[i] >= utf8.RuneSelf || strings.HasPrefix(text[i:], "  ") {
			return false
		}
	}
	return true
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func trimDigits(text string) string {
	for text != "" && isDigit(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func hasDigit(text string) bool {
	for i := range len(text) {
		if isDigit(text[i]) {
			return true
		}
	}
	return false
}

func startsUpper(text string) bool { return text != "" && 'A' <= text[0] && text[0] <= 'Z' }

func startsLetter(text string) bool { return text != "" && 'a' <= text[0]|0x20 && text[0]|0x20 <= 'z' }

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}
