package paste

import (
	"slices"
	"strings"
	"unicode/utf8"

	"jtop/internal/status/plain"
	"jtop/internal/status/table"
)

// minWrapWidth is narrower than any terminal or mail program wraps.
const minWrapWidth = 50

// tail is the lines after a header or row that may be the rest of it.
type tail struct {
	// head is the index of the header or row, and size counts the lines after it.
	head, size int
	// enclosed says that another row follows at once, as none does after a paragraph.
	enclosed bool
}

// wrapping is how a block was wrapped.
type wrapping struct {
	// limit is the width of the widest header or row.
	limit   int
	wrapped bool
	// midWord says that lines were broken at the limit, as by a terminal, and not between words, as by mail.
	midWord bool
}

// unwrap joins to each header and row the lines that a terminal or a mail program broke off it.
func unwrap(lines []line) {
	var w wrapping
	for i := range lines {
		if lines[i].Section != table.None {
			w.limit = max(w.limit, lines[i].width())
		}
	}
	tails := w.findTails(lines)
	if w.limit >= minWrapWidth {
		w.judge(lines, tails)
	}
	for _, t := range tails {
		w.join(lines[t.head:t.head+1+t.size], t.enclosed)
	}
}

// join appends to the first line as many of the others as belong to it.
func (w *wrapping) join(lines []line, enclosed bool) {
	head := &lines[0]
	var joined strings.Builder
	joined.WriteString(head.Text())
	for i := 1; i < len(lines); i++ {
		before, next := &lines[i-1], &lines[i]
		endsHeader := head.IsHeader && next.MayEndHeader()
		endsRow := w.wrapped && (enclosed || w.brokeBetween(before, next))
		if !endsHeader && !endsRow {
			break
		}
		joined.WriteString(w.lostSpace(before))
		joined.WriteString(next.Text())
		head.wrapped++
	}
	if head.wrapped > 0 {
		head.SetText(joined.String())
	}
}

func (w *wrapping) brokeBetween(before, next *line) bool {
	if w.midWord && before.width() == w.limit {
		return true
	}
	// A break between words swallows the padding there, so a padded line can stop well short of the limit.
	mayStopShort := !w.midWord && before.Padded()
	return (mayStopShort || w.overflows(before, next)) && !next.startsSentence()
}

// lostSpace is the white space that was trimmed where a line was broken.
func (w *wrapping) lostSpace(before *line) string {
	switch {
	case w.midWord:
		return strings.Repeat(" ", max(w.limit-before.width(), 0))
	case strings.HasSuffix(before.Text(), " "):
		return ""
	}
	return " "
}

func (w *wrapping) findTails(lines []line) []tail {
	var tails []tail
	for i := range lines {
		if lines[i].Section == table.None {
			continue
		}
		end := i + 1
		for end < len(lines) && w.mayContinue(&lines[i], &lines[end]) {
			end++
		}
		if size := end - i - 1; size > 0 {
			tails = append(tails, tail{head: i, size: size, enclosed: end < len(lines) && lines[end].IsRow()})
		}
	}
	return tails
}

func (w *wrapping) mayContinue(head, next *line) bool {
	switch {
	case next.Section != table.None, next.Cut, next.QuotedRow != "":
		return false
	case next.marks > head.marks, next.width() > w.limit+w.limit/4:
		return false
	case next.Blank():
		return next.width() == w.limit // a whole line of padding
	}
	first, second := next.Word(0), next.Word(1)
	isLog := isLevel(first) || strings.HasSuffix(first, ":") && table.IsClock(second)
	isPrompt := first == "$" || strings.HasSuffix(first, "$") && strings.Contains(first, "@")
	return !isLog && !isPrompt && !strings.HasPrefix(first, "~~~")
}

// judge decides whether a block was wrapped at all, and if so whether at a column or between words.
func (w *wrapping) judge(lines []line, tails []tail) {
	terminalWidth := w.limit == 132 || w.limit >= 80 && w.limit%10 == 0
	likelyWidth := terminalWidth || w.limit <= 80
	// full counts the heads that reach the limit. Rows that only happen to be equally long tend to end alike.
	full, endings := 0, map[string]bool{}
	for _, t := range tails {
		head, next := &lines[t.head], &lines[t.head+1]
		if text := head.Text(); head.width() == w.limit {
			full++
			endings[text[max(0, len(text)-8):]] = true
		}
		likely := likelyWidth || t.enclosed || head.IsHeader
		if likely && w.overflows(head, next) && !next.startsSentence() {
			w.wrapped = true
		}
	}
	// What wraps between words also trims lines.
	untrimmed := slices.ContainsFunc(lines, func(l line) bool {
		return l.Section != table.None && strings.HasSuffix(l.Text(), "  ")
	})
	variedEndings := len(endings) >= 3 && 10*full >= 7*len(tails)
	if mostAreFull := 2*full > len(tails); mostAreFull {
		w.midWord = terminalWidth || untrimmed || variedEndings
	}
	if w.midWord && full >= 3 {
		w.wrapped = true
	}
}

// overflows reports whether the next line's first word would not have fitted on the line before.
func (w *wrapping) overflows(before, next *line) bool {
	space := max(1, plain.Indent(next.Text()))
	return before.width()+space+utf8.RuneCountInString(next.Word(0)) > w.limit
}

func (l *line) startsSentence() bool {
	text := strings.TrimRight(l.Text(), " \t")
	if strings.HasSuffix(text, ":") || strings.HasSuffix(text, "?") {
		return true
	}
	if l.WordCount() < 3 || l.Padded() {
		return false
	}
	capitalised := 'A' <= text[0] && text[0] <= 'Z'
	return capitalised && (strings.HasSuffix(text, ".") || l.WordCount() > 8)
}

func (l *line) width() int { return utf8.RuneCountInString(l.Text()) }
