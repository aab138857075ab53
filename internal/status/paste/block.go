package paste

import (
	"bytes"
	"strings"

	"jtop/internal/status/table"
)

// maxGap is how many lines of other text end a block.
const maxGap = 12

// block collects lines that may be a table, and repairs them before they are read. It takes several, because
// whether a line is the rest of a wrapped row shows only in the lines around it.
type block struct {
	lines []line
	// raw is the same lines as they came.
	raw []byte
	// gap counts the lines since the last header or row, and prefix is what a logger put before that one.
	gap    int
	prefix []byte

	classifier table.Classifier
	reader     table.Reader
}

// line is one line of a block, less its margin.
type line struct {
	table.Line
	marks int // in its margin
	// wrapped counts the lines after this one that have been joined to it.
	wrapped int
}

// mayOpenBlock reports whether a line, less its margin, might be a header or a row that needs none.
// It is asked of every line of a log, so it is quick and errs towards yes.
func mayOpenBlock(text []byte) bool {
	rest := skipBullets(text)
	switch {
	case len(rest) == 0:
		return false
	case bytes.HasPrefix(rest, []byte("<pre>")), bytes.HasPrefix(rest, []byte("<code>")), table.MayStart(rest):
		return true
	case !table.MayHoldRow(text):
		return false
	}
	l := table.NewLine(0, withoutMarkup(text))
	at, _ := l.FindStart(prefixEnds)
	return at > 0
}

func (b *block) empty() bool { return len(b.lines) == 0 }

// add appends a line. It returns false once the table seems over.
func (b *block) add(number int, raw []byte, m margin) (more bool) {
	text := bytes.TrimSuffix(raw[m.size:], []byte("\n"))
	l := table.NewLine(number, withoutMarkup(text))
	l.Cut = isCut(text)
	l = b.classify(l)
	b.classifier.Follow(&l)
	b.lines = append(b.lines, line{Line: l, marks: m.marks})
	b.raw = append(b.raw, raw...)

	b.gap++
	if l.Section != table.None {
		b.gap = 0
	}
	if b.gap < maxGap {
		return true
	}
	b.gap, b.prefix, b.classifier = 0, nil, table.Classifier{}
	return false
}

// classify finds what a line starts like. A logger may have put words of its own before every line, or only before
// the first; a header or an unmistakable row shows where they end.
func (b *block) classify(l table.Line) table.Line {
	shared, whole := sharedPrefix(b.prefix, []byte(l.Text()))
	if whole {
		if rest, ok := b.tableFrom(l, shared); ok {
			return rest
		}
	}
	b.classifier.Classify(&l)
	if l.Section != table.None {
		b.prefix = nil
		return l
	}
	if !whole && shared > 0 {
		if rest, ok := b.tableFrom(l, shared); ok {
			return rest
		}
	}
	return b.findNewPrefix(l)
}

func (b *block) findNewPrefix(l table.Line) table.Line {
	at, isHeader := l.FindStart(prefixEnds)
	if at == 0 {
		return l
	}
	prefix := l.Text()[:at]
	if !isHeader && !introducesRow(prefix) {
		l.QuotedRow, _, _ = strings.Cut(l.Text()[at:], " ")
		return l
	}
	rest, ok := b.tableFrom(l, len(strings.TrimRight(prefix, " \t")))
	if !ok {
		return l
	}
	b.prefix = []byte(prefix)
	return rest
}

// tableFrom returns a line from an offset on, and whether that is a header, a row, a cut or blank.
func (b *block) tableFrom(l table.Line, offset int) (table.Line, bool) {
	rest := table.NewLine(l.Number, l.Text()[offset:])
	rest.Cut = isCut([]byte(rest.Text()))
	b.classifier.Classify(&rest)
	return rest, rest.Section != table.None || rest.Cut || rest.Blank()
}

// flush visits the block's rows, passes each raw line to emit with whether it was part of a table, and empties the
// block.
func (b *block) flush(visit func(*table.Row), emit func(raw []byte, taken bool)) {
	unwrap(b.lines)
	repaired := make([]table.Line, 0, len(b.lines))
	// partOf gives, for each line, the index of the repaired line that holds it.
	partOf := make([]int, 0, len(b.lines))
	for i := 0; i < len(b.lines); i += 1 + b.lines[i].wrapped {
		for range 1 + b.lines[i].wrapped {
			partOf = append(partOf, len(repaired))
		}
		repaired = append(repaired, b.lines[i].Line)
	}
	taken := b.reader.Read(repaired, visit)
	for raw := range bytes.Lines(b.raw) {
		emit(raw, taken[partOf[0]])
		partOf = partOf[1:]
	}
	clear(b.lines)
	b.lines, b.raw = b.lines[:0], b.raw[:0]
}
