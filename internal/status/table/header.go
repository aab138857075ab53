package table

import (
	"slices"
)

// Header is the line that names a section's columns.
type Header struct {
	section Section
	columns []heading
	// aligned says that the header has its padding, so that cells can be told by where they start.
	aligned bool
}

type heading struct {
	column     Column
	start, end int
}

// Has reports whether there is a header, and it has the column.
func (h *Header) Has(column Column) bool { return h.find(column) >= 0 }

func (h *Header) lacks(column Column) bool { return h != nil && !h.Has(column) }

func (h *Header) find(column Column) int {
	if h == nil {
		return -1
	}
	return slices.IndexFunc(h.columns, func(c heading) bool { return c.column == column })
}

// headerSection tells a header by its first three words.
func headerSection(first, second, third string) Section {
	switch {
	case first == "Model" && second == "Controller" && third == "Cloud/Region":
		return Models
	case first == "SAAS" && second == "Status" && third == "Store":
		return SAAS
	case first == "App" && second == "Version" && third == "Status":
		return Apps
	case first == "Unit" && second == "Workload" && third == "Agent":
		return Units
	case first == "Machine" && second == "State" && oneOf(third, "DNS", "Address"):
		return Machines
	case first == "Offer" && second == "Application" && third == "Charm":
		return Offers
	case (first == "Relation" || first == "Integration") && second == "provider":
		return Relations
	case first == "Storage" && second == "Unit" && third == "Storage":
		return Storage
	case first == "Unit" && second == "Storage":
		return Storage
	}
	return None
}

func columnNamed(title string) (column Column, known bool) {
	switch title {
	case "Status", "State", "Workload":
		return State, true
	case "Message", "Notes":
		return Message, true
	case "Address", "DNS", "Public address":
		return Address, true
	case "Base", "Series":
		return Base, true
	case "Exposed":
		return Exposed, true
	case "SLA", "Application", "Connected", "Endpoint", "Interface", "Role", "Type", "Mountpoint",
		"Relation provider", "Integration provider", "Storage Unit", "Storage ID", "Storage id":
		return ignored, true
	}
	titles := [...]string{
		Agent: "Agent", Controller: "Controller", Cloud: "Cloud/Region", Version: "Version", Scale: "Scale", Charm: "Charm",
		Store: "Store", Channel: "Channel", Revision: "Rev", OS: "OS", URL: "URL", Machine: "Machine", Ports: "Ports",
		Instance: "Inst id", Zone: "AZ", Requirer: "Requirer", Pool: "Pool", Size: "Size", Timestamp: "Timestamp",
	}
	if i := slices.Index(titles[:], title); i > 0 {
		return Column(i), true
	}
	return ignored, false
}

// parseHeader returns nil for a line that goes on as a sentence would.
func parseHeader(section Section, w words) *Header {
	h := &Header{section: section, aligned: w.wideAt(1) && !w.hasTabs()}
	for len(w.list) > 0 {
		size := 2
		column, known := columnNamed(w.at(0) + " " + w.at(1))
		if !known {
			size = 1
			column, _ = columnNamed(w.at(0))
		}
		if !startsWithAny(w.at(0), uppercase) && len(w.list) > 1 {
			return nil
		}
		h.columns = append(h.columns, heading{column, w.list[0].column, w.list[size-1].end()})
		w.take(size)
	}
	h.columns[0].column = Name
	return h
}

// MayEndHeader reports whether the line has only titles, as the end of a wrapped header does.
func (l *Line) MayEndHeader() bool {
	return !l.Blank() && !slices.ContainsFunc(l.list, func(w word) bool {
		_, known := columnNamed(w.text)
		return !known && !oneOf(w.text, "Public", "address", "Inst", "id")
	})
}

// wordUnderState finds an application's status by where it starts, for a value that jtop does not know.
func (h *Header) wordUnderState(w words) int {
	state := h.find(State)
	if state < 0 || !h.aligned || !isAppName(w.at(0)) {
		return -1
	}
	i := slices.IndexFunc(w.list, func(each word) bool {
		return each.column-w.list[0].column == h.columns[state].start-h.columns[0].start
	})
	if i < 0 {
		return -1
	}
	if !w.wideAt(i) || !isStatusLike(w.at(i)) || !isScale(w.at(i+1)) {
		return -1
	}
	return i
}

// cut fills a row's cells by where its words start. state is the index of the word in the State column, from which
// positions are measured because indentation is often lost. It returns false if the words do not line up.
func (h *Header) cut(w words, state int, row *Row) bool {
	stateColumn := h.find(State)
	if stateColumn < 1 || !h.aligned {
		return false
	}
	if state < 1 || !w.wideAt(state) || w.hasTabs() {
		return false
	}
	shift := h.columns[stateColumn].start - w.list[state].column
	inset := w.list[0].column + shift - h.columns[0].start
	isSubordinate := inset > 0 && h.section == Units
	if inset != 0 && !isSubordinate {
		return false
	}
	cells, linesUp := h.cells(w, shift)
	if linesUp {
		row.Cells, row.Indented = cells, isSubordinate
	}
	return linesUp
}

// cells puts each word under its heading. shift is how far the header is to the right of the words.
func (h *Header) cells(w words, shift int) (cells [columnCount]string, linesUp bool) {
	cells[Name] = w.take(1)
	for i := 1; i < len(h.columns) && len(w.list) > 0; i++ {
		c := h.columns[i]
		if !c.starts(w.list[0], shift) {
			continue
		}
		if c.column == Message {
			cells[Message] = w.rest()
			return cells, true
		}
		size := 1
		for size < len(w.list) && !w.wideAt(size) {
			size++
		}
		if i+1 < len(h.columns) && w.list[size-1].end()+shift > h.columns[i+1].start {
			return cells, false
		}
		cells[c.column] = w.take(size)
	}
	return cells, len(w.list) == 0
}

// starts reports whether a word is the first of a cell under the heading. Numbers are aligned on the right.
func (c heading) starts(w word, shift int) bool {
	isNumeric := c.column == Scale || c.column == Revision
	rightAligned := isNumeric && w.end()+shift == c.end
	return w.wide && (w.column+shift == c.start || rightAligned)
}
