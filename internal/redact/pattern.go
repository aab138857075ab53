package redact

import (
	"regexp"
	"sync"
)

// reach is how far past its trigger a pattern looks, in bytes. It keeps a line full of triggers cheap.
const reach = 512

// pattern is a regular expression that is compiled on first use, and matches only at the start of a text.
type pattern func() *regexp.Regexp

func anchored(source string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + source + `)`) })
}

// whole returns a pattern that must match all of a text.
func whole(source string) pattern { return anchored(`(?:` + source + `)$`) }

func (p pattern) matches(text string) bool { return p().MatchString(text[:min(len(text), reach)]) }

// endOf returns where a match that begins at line[from] ends.
func (p pattern) endOf(line string, from int) (end int, found bool) {
	match := p().FindStringIndex(line[from:min(len(line), from+reach)])
	if match == nil {
		return 0, false
	}
	return from + match[1], true
}

// group returns what the first group holds in a match that begins at line[from].
func (p pattern) group(line string, from int) span {
	match := p().FindStringSubmatchIndex(line[from:min(len(line), from+reach)])
	if match == nil {
		return span{}
	}
	return span{from + match[2], from + match[3]}
}

// valueAfter finds the value that follows a match of lead, which begins at a trigger that starts a word.
func valueAfter(lead string, isSecret func(value) bool) finder {
	p := anchored(lead)
	return func(line string, trigger span) span {
		if !startsWord(line, trigger.start) {
			return span{}
		}
		end, found := p.endOf(line, trigger.start)
		if !found {
			return span{}
		}
		return valueAt(line, end).secretIf(isSecret)
	}
}

// groupOf finds the first group of a match that begins at a trigger that starts a word.
func groupOf(source string) finder {
	p := anchored(source)
	return func(line string, trigger span) span {
		if !startsWord(line, trigger.start) {
			return span{}
		}
		return p.group(line, trigger.start)
	}
}

// startsWord allows for a line break that has been written out, as in Python's 'error:\nmysql'.
func startsWord(line string, i int) bool {
	if i == 0 || !isAlphanumeric(line[i-1]) {
		return true
	}
	return i >= 2 && line[i-2:i] == `\n`
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c byte) bool { return isUpper(c) || isLower(c) || isDigit(c) }
