package table

import (
	"slices"
	"strings"
)

// maxZones bounds the zone names that are remembered.
const maxZones = 256

// Reader reads the rows in classified lines. It remembers headers from one call to the next.
type Reader struct {
	headers [sectionCount]*Header
	zones   map[string]bool
	// run is the section of the last header or row, and None once other text has followed it.
	run Section
	// blanks counts the blank lines since then, and spacing those before that row: web forms double-space text.
	// After a header, spacing is not known yet, and is negative.
	blanks, spacing int
	// afterCut says that a cut has followed the last row, and cutAtEnd that no other text came between.
	afterCut, cutAtEnd bool
	principalIndent    int
}

// Read visits the rows, and the doubts about other lines. It reports, for each line, whether it was part of a table.
func (r *Reader) Read(lines []Line, visit func(*Row)) (taken []bool) {
	taken = make([]bool, len(lines))
	var row Row
	for i := range lines {
		l := &lines[i]
		switch {
		case l.Blank():
			r.blanks++
		case l.Cut:
			r.afterCut = true
			r.cutAtEnd = r.cutAtEnd || r.run != None
		case l.IsHeader:
			taken[i] = r.readHeader(l)
		default:
			row = Row{Line: l.Number}
			taken[i] = r.readRow(l, firstRowSection(lines[i+1:]), &row)
			if taken[i] || len(row.Doubts) > 0 {
				visit(&row)
			}
		}
	}
	return taken
}

// firstRowSection is None unless the first of the lines is a row.
func firstRowSection(lines []Line) Section {
	if len(lines) == 0 || !lines[0].IsRow() {
		return None
	}
	return lines[0].Section
}

// SawCut reports whether a mark such as "[...]" came straight after the last row.
func (r *Reader) SawCut() bool { return r.cutAtEnd }

func (r *Reader) readHeader(l *Line) bool {
	header := parseHeader(l.Section, l.words)
	if header == nil {
		r.run = None
		return false
	}
	if l.Section == Models {
		clear(r.headers[:])
		r.afterCut, r.cutAtEnd = false, false
	}
	r.headers[l.Section] = header
	r.principalIndent = l.list[0].column
	r.run, r.blanks, r.spacing = l.Section, 0, -1
	return true
}

// inRun reports whether the next line is spaced as one more row of the current section would be.
func (r *Reader) inRun() bool {
	if r.run == None {
		return false
	}
	if r.spacing < 0 {
		return r.blanks <= 1
	}
	return r.blanks == r.spacing
}

// readRow fills a row, or only its doubts if it returns false. next is the section of a row on the next line.
func (r *Reader) readRow(l *Line, next Section, row *Row) bool {
	section := l.Section
	if section == None && r.inRun() && r.isOddRow(l.words) {
		section = r.run
	}
	if section == None {
		r.readOtherText(l, next, row)
		return false
	}
	row.Section, row.Header = section, r.headers[section]
	continuesRun := r.inRun() && section == r.run
	amongRows := continuesRun || next == section
	if !r.fill(l.words, row, amongRows) {
		name, agent := row.Cells[Name], row.Cells[Agent]
		*row = Row{Line: l.Number, Partial: continuesRun}
		if continuesRun || isUnitAgent(agent) {
			row.Doubt("it starts like a row for %s but goes on like a sentence, so it was not read as one", name)
		}
		r.run = None
		return false
	}
	row.AfterCut = r.afterCut
	r.afterCut, r.cutAtEnd = false, false
	r.spacing = 0
	if amongRows {
		r.spacing = r.blanks
	}
	r.run, r.blanks = section, 0
	return true
}

// readOtherText ends the run of rows, unless the line only interrupts a table.
func (r *Reader) readOtherText(l *Line, next Section, row *Row) {
	switch {
	case l.QuotedRow != "":
		row.Doubt("a row for %s starts in the middle of a sentence, so it was not read", l.QuotedRow)
		row.Partial = r.inRun()
	case r.inRun() && next == r.run && r.headers[r.run] != nil:
		row.Doubt("it is inside a table but is no row, so it was not read as one")
		row.Partial = slices.ContainsFunc(l.list, func(w word) bool {
			return isUnitName(w.text) || isWorkload(w.text) || isMachineAgent(w.text)
		})
		return
	}
	r.run = None
}

// isOddRow matches a row of the current section that stops in or before its first status, or whose status is unknown.
func (r *Reader) isOddRow(w words) bool {
	stopsInStatus := len(w.list) == 2 && isStatusLike(w.at(1))
	switch r.run {
	case Units:
		return isUnitName(w.at(0)) && (len(w.list) == 1 || stopsInStatus)
	case Machines:
		return isMachineID(w.at(0)) && stopsInStatus
	case Apps:
		return r.headers[Apps].wordUnderState(w) > 0
	}
	return false
}

// fill cuts a line into a row's cells, and returns false if it is no row after all.
func (r *Reader) fill(w words, row *Row, amongRows bool) bool {
	switch row.Section {
	case Units:
		return r.fillUnit(w, row, amongRows)
	case Machines:
		return r.fillMachine(w, row, amongRows)
	case Apps:
		return fillApp(w, row, amongRows)
	case Models:
		modelCells(w, row)
	case SAAS:
		saasCells(w, row)
	case Offers:
		offerCells(w, row)
	case Relations:
		relationCells(w, row)
	case Storage:
		storageCells(w, row)
		row.Partial = row.Cells[State] == ""
	}
	return true
}

func fillApp(w words, row *Row, amongRows bool) bool {
	state := max(appState(w), row.Header.wordUnderState(w))
	if row.Header.cut(w, state, row) || appCells(w, row) {
		return true
	}
	c := &row.Cells
	mayBeProse := c[Revision] == "" && c[Message] != ""
	return amongRows && c[State] != "" && !mayBeProse
}

func (r *Reader) fillUnit(w words, row *Row, amongRows bool) bool {
	c := &row.Cells
	aligned := row.Header.cut(w, 1, row) && isStatusLike(c[State]) && mayBeStatus(c[Agent])
	convincing := aligned && c[Agent] != ""
	if !aligned {
		row.Cells = [columnCount]string{}
		convincing = unitCells(w, row)
		row.Indented = w.list[0].column > r.principalIndent
	}
	if c[Machine] != "" {
		r.principalIndent, row.Indented = w.list[0].column, false
	}
	row.Partial = len(w.list) <= 3 && !isUnitAgent(c[Agent])
	if row.Partial {
		return amongRows && mayBeStatus(c[Agent])
	}
	// An agent status that jtop does not know is accepted if an address follows it.
	hasAgent := isUnitAgent(c[Agent]) || isStatusLike(c[Agent]) && isAddress(c[Address])
	return convincing || amongRows && hasAgent
}

func mayBeStatus(cell string) bool { return cell == "" || isStatusLike(cell) }

func (r *Reader) fillMachine(w words, row *Row, amongRows bool) bool {
	c := &row.Cells
	aligned := row.Header.cut(w, 1, row) && isStatusLike(c[State])
	convincing := aligned && c[Instance] != "" && !strings.Contains(c[Instance], " ")
	if !convincing {
		row.Cells = [columnCount]string{}
		convincing = machineCells(w, row, r.zones)
	}
	if convincing {
		r.rememberZone(c[Zone])
	}
	row.Partial = len(w.list) <= 2 && !isMachineAgent(c[State])
	plausible := len(w.list) <= 3 || c[Address]+c[Base] != "" || c[Instance] == "pending"
	return convincing || amongRows && plausible
}

func (r *Reader) rememberZone(zone string) {
	if r.zones == nil {
		r.zones = map[string]bool{}
	}
	if zone != "" && len(r.zones) < maxZones {
		r.zones[zone] = true
	}
}
