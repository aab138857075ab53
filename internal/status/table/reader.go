package table

import (
	"slices"
	"strings"

	"jtop/internal/status/plain"
)

const (
	// maxGap is how many lines of other text end a block.
	maxGap = 12
	// maxZones bounds the zone names that are remembered.
	maxZones = 256
)

// Reader collects a block of lines and then reads the rows in it, because whether a line is the rest of a wrapped
// row shows only in the lines around it. Headers are remembered from block to block.
type Reader struct {
	block      []line
	gap        int
	lastHeader Section
	// prefix is what a logger put before the last header or row.
	prefix []byte

	headers [sectionCount]*Header
	zones   map[string]bool
	// run is the section of the last header or row, and None once other text has followed it.
	run Section
	// blanks counts the blank lines since then, and spacing those before that row: web forms double-space text.
	blanks, spacing int
	// afterCut says that a cut has followed the last row, and cutAtEnd that no other text came between.
	afterCut, cutAtEnd bool
	principalIndent    int
}

// Add appends a line, less its margin of so many marks, to the block. It returns false once the table seems over.
func (r *Reader) Add(number int, text []byte, marks int) (more bool) {
	l := line{words: split(withoutMarkup(text)), number: number, marks: marks, cut: plain.IsCut(text)}
	r.classify(&l)
	r.block = append(r.block, l)
	if l.header {
		r.lastHeader = l.section
	} else if l.section == Models {
		r.lastHeader = None // it has one row
	}
	if r.gap++; l.section != None {
		r.gap = 0
	}
	if r.gap < maxGap {
		return true
	}
	r.gap, r.lastHeader, r.prefix = 0, None, nil
	return false
}

// Flush visits the block's rows and empties it. It reports, for each line, whether it was part of a table.
func (r *Reader) Flush(visit func(*Row)) (taken []bool) {
	unwrap(r.block)
	taken = make([]bool, len(r.block))
	var row Row
	for i := 0; i < len(r.block); i++ {
		l := &r.block[i]
		switch {
		case l.blank():
			r.blanks++
		case l.cut:
			r.afterCut, r.cutAtEnd = true, r.cutAtEnd || r.run != None
		case l.header:
			taken[i] = r.readHeader(l)
		default:
			row = Row{Line: l.number}
			taken[i] = r.readRow(l, r.block[i+1+l.wrapped:], &row)
			if taken[i] || len(row.Doubts) > 0 {
				visit(&row)
			}
		}
		for first := i; i < first+l.wrapped; i++ {
			taken[i+1] = taken[first]
		}
	}
	clear(r.block)
	r.block = r.block[:0]
	return taken
}

// SawCut reports whether a mark such as "[...]" came straight after the last row.
func (r *Reader) SawCut() bool { return r.cutAtEnd }

func (r *Reader) readHeader(l *line) bool {
	header := parseHeader(l.section, l.words)
	if header == nil {
		r.run = None
		return false
	}
	if l.section == Models {
		clear(r.headers[:])
		r.afterCut, r.cutAtEnd = false, false
	}
	r.headers[l.section], r.principalIndent = header, l.list[0].column
	r.run, r.blanks, r.spacing = l.section, 0, -1
	return true
}

func (r *Reader) readRow(l *line, following []line, row *Row) bool {
	inRun := r.run != None && (r.blanks == r.spacing || r.spacing < 0 && r.blanks <= 1)
	rowFollows := len(following) > 0 && following[0].section != None && !following[0].header
	section := l.section
	if section == None && inRun && (endsEarly(r.run, l.words) || r.run == Apps && r.headers[Apps].wordUnderState(l.words) > 0) {
		section = r.run
	}
	if section == None {
		if l.quotes != "" {
			row.doubt("a row for %s starts in the middle of a sentence, so it was not read", l.quotes)
			row.Partial, r.run = inRun, None
		} else if inRun && rowFollows && following[0].section == r.run && r.headers[r.run] != nil {
			row.doubt("it is inside a table but is no row, so it was not read as one")
			row.Partial = slices.ContainsFunc(l.list, func(w word) bool {
				return isUnitName(w.text) || isWorkload(w.text) || isMachineAgent(w.text)
			})
		} else {
			r.run = None
		}
		return false
	}
	row.Section, row.Header = section, r.headers[section]
	amongRows := inRun && section == r.run || rowFollows && following[0].section == section
	if !r.fill(l, row, amongRows) {
		name, agent := row.Cells[Name], row.Cells[Agent]
		*row = Row{Line: l.number, Partial: inRun && section == r.run}
		if isUnitAgent(agent) || row.Partial {
			row.doubt("it starts like a row for %s but goes on like a sentence, so it was not read as one", name)
		}
		r.run = None
		return false
	}
	row.AfterCut = r.afterCut
	r.run, r.blanks, r.spacing, r.afterCut, r.cutAtEnd = section, 0, r.blanks, false, false
	if !amongRows {
		r.spacing = 0
	}
	return true
}

// endsEarly knows a row that stops in or before its first status.
func endsEarly(section Section, w words) bool {
	named := section == Units && isUnitName(w.at(0)) || section == Machines && isMachineID(w.at(0)) && len(w.list) == 2
	return named && (len(w.list) == 1 || len(w.list) == 2 && isStatusLike(w.at(1)))
}

// fill cuts a line into a row's cells, and returns false if it is no row after all.
func (r *Reader) fill(l *line, row *Row, amongRows bool) bool {
	switch row.Section {
	case Units:
		return r.fillUnit(l.words, row, amongRows)
	case Machines:
		return r.fillMachine(l.words, row, amongRows)
	case Apps:
		state := max(appState(l.words), row.Header.wordUnderState(l.words))
		if row.Header.cut(l.words, state, row) || appCells(l.words, row) {
			return true
		}
		return amongRows && row.Cells[State] != "" && (row.Cells[Revision] != "" || row.Cells[Message] == "")
	case Models:
		modelCells(l.words, row)
	case SAAS:
		saasCells(l.words, row)
	case Relations:
		relationCells(l.words, row)
	case Storage:
		storageCells(l.words, row)
		row.Partial = row.Cells[State] == ""
	}
	return true
}

func (r *Reader) fillUnit(w words, row *Row, amongRows bool) bool {
	c := &row.Cells
	aligned := row.Header.cut(w, 1, row) && isStatusLike(c[State]) && (c[Agent] == "" || isStatusLike(c[Agent]))
	convincing := aligned && c[Agent] != ""
	if !aligned {
		row.Cells = [columnCount]string{}
		convincing = unitCells(w, row)
		row.Indented = w.list[0].column > r.principalIndent
	}
	if c[Machine] != "" {
		r.principalIndent, row.Indented = w.list[0].column, false
	}
	if row.Partial = len(w.list) <= 3 && !isUnitAgent(c[Agent]); row.Partial {
		return amongRows && (c[Agent] == "" || isStatusLike(c[Agent]))
	}
	// A status that jtop does not know is taken on the word of the cells around it.
	return convincing || amongRows && (isUnitAgent(c[Agent]) || isAddress(c[Address]) && isStatusLike(c[Agent]))
}

func (r *Reader) fillMachine(w words, row *Row, amongRows bool) bool {
	c := &row.Cells
	convincing := row.Header.cut(w, 1, row) && isStatusLike(c[State]) && c[Instance] != "" && !strings.Contains(c[Instance], " ")
	if !convincing {
		row.Cells = [columnCount]string{}
		convincing = machineCells(w, row, r.zones)
	}
	if r.zones == nil {
		r.zones = map[string]bool{}
	}
	if convincing && c[Zone] != "" && len(r.zones) < maxZones {
		r.zones[c[Zone]] = true
	}
	row.Partial = len(w.list) <= 2 && !isMachineAgent(c[State])
	return convincing || amongRows && (len(w.list) <= 3 || c[Address]+c[Base] != "" || c[Instance] == "pending")
}
