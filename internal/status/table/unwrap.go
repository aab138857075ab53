package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"jtop/internal/status/plain"
)

// minWrapWidth is narrower than any terminal or mail program wraps.
const minWrapWidth = 50

// tail is the lines after a header or row that may be the rest of it.
type tail struct {
	start, size int
	// enclosed says that another row follows at once, as none does after a paragraph.
	enclosed bool
}

// unwrap joins to each header and row the lines that a terminal or a mail program broke off it.
func unwrap(block []line) {
	limit := 0
	for i := range block {
		if block[i].section != None {
			limit = max(limit, width(block[i].line))
		}
	}
	tails := findTails(block, limit)
	wrapped, midWord := judgeWrapping(block, tails, limit)
	for _, t := range tails {
		head := &block[t.start]
		var joined strings.Builder
		joined.WriteString(head.line)
		for i := t.start + 1; i <= t.start+t.size; i++ {
			before, next := &block[i-1], &block[i]
			// A break between words swallows the padding there, so a padded line can stop well short of the limit.
			broken := overflows(before, next, limit) || !midWord && before.padded()
			belongs := head.header && isHeaderTail(next.words) ||
				wrapped && (t.enclosed || midWord && width(before.line) == limit || broken && !startsSentence(next))
			if !belongs {
				break
			}
			if gap := limit - width(before.line); midWord {
				joined.WriteString(strings.Repeat(" ", max(gap, 0)))
			} else if !strings.HasSuffix(before.line, " ") {
				joined.WriteByte(' ')
			}
			joined.WriteString(next.line)
			head.wrapped++
		}
		if head.wrapped > 0 {
			head.words = split(joined.String())
		}
	}
}

func findTails(block []line, limit int) []tail {
	var tails []tail
	for i := range block {
		if block[i].section == None {
			continue
		}
		end := i + 1
		for end < len(block) && mayContinue(&block[i], &block[end], limit) {
			end++
		}
		if size := end - i - 1; size > 0 {
			tails = append(tails, tail{i, size, end < len(block) && block[end].section != None && !block[end].header})
		}
	}
	return tails
}

func mayContinue(head, next *line, limit int) bool {
	if next.section != None || next.cut || next.quotes != "" || next.marks > head.marks || width(next.line) > limit+limit/4 {
		return false
	}
	if next.blank() {
		return width(next.line) == limit // a whole line of padding
	}
	first, second := next.at(0), next.at(1)
	isLog := isLevel(first) || strings.HasSuffix(first, ":") && isClock(second)
	isPrompt := first == "$" || strings.HasSuffix(first, "$") && strings.Contains(first, "@")
	return !isLog && !isPrompt && !strings.HasPrefix(first, "~~~")
}

// judgeWrapping decides whether a block was wrapped at all, and if so whether at a column or between words.
func judgeWrapping(block []line, tails []tail, limit int) (wrapped, midWord bool) {
	if limit < minWrapWidth {
		return false, false
	}
	usualWidth := limit%10 == 0 && limit >= 80 || limit == 132
	full, endings := 0, map[string]bool{}
	for _, t := range tails {
		head, next := &block[t.start], &block[t.start+1]
		if width(head.line) == limit {
			full++
			endings[head.line[max(0, len(head.line)-8):]] = true
		}
		if overflows(head, next, limit) {
			likely := t.enclosed || head.header || usualWidth || limit <= 80
			wrapped = wrapped || likely && !startsSentence(next)
		}
	}
	// What wraps between words also trims lines.
	untrimmed := slices.ContainsFunc(block, func(l line) bool { return l.section != None && strings.HasSuffix(l.line, "  ") })
	midWord = 2*full > len(tails) && (usualWidth || untrimmed || len(endings) >= 3 && 10*full >= 7*len(tails))
	return wrapped || midWord && full >= 3, midWord
}

// overflows reports whether the next line's first word would not have fitted on the line before.
func overflows(before, next *line, limit int) bool {
	return width(before.line)+max(1, plain.Indent([]byte(next.line)))+width(next.at(0)) > limit
}

func startsSentence(l *line) bool {
	text := l.rest()
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "?") ||
		startsWithAny(l.line, uppercase) && len(l.list) >= 3 && !l.padded() && (strings.HasSuffix(text, ".") || len(l.list) > 8)
}

func width(text string) int { return utf8.RuneCountInString(text) }
