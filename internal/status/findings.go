package status

import (
	"fmt"
	"slices"
	"strings"

	"jtop/internal/status/table"
)

// maxModelNames bounds the names of other models that a note lists.
const maxModelNames = 10

// findings keeps the last of the statuses in a text.
type findings struct {
	status Status
	line   int // where status starts, and 0 until there is one
	// earlier counts the statuses that it replaced, and models names theirs.
	earlier int
	models  []string
	// rows is the table that is still being read.
	rows *tabular
	// broken says why the last status is incomplete or could not be read at all.
	broken error
	// lostRows says that rows in or after the last status were not read.
	lostRows bool
	notes    notes
}

func (f *findings) addRow(row *table.Row) {
	if row.Section == table.None {
		f.notes.add("line %d: %s", row.Line, strings.Join(row.Doubts, "; "))
		if row.Partial && f.rows != nil {
			f.rows.lostRows = true
		}
		return
	}
	if row.Section == table.Models {
		f.endTable(false)
	}
	if f.rows == nil {
		f.rows = newTabular(row.Line)
	}
	f.rows.add(row)
}

// endTable finishes the table being read. cut says that a mark such as "[...]" followed it.
func (f *findings) endTable(cut bool) {
	rows := f.rows
	if f.rows = nil; rows == nil || len(rows.entities) == 0 {
		return
	}
	if rows.meta.Name == "" && f.status.Meta.Name != "" {
		f.notes.add("line %d: rows that follow a whole status, and name no model, were not used", rows.firstLine)
		f.lostRows = true
		return
	}
	f.add(rows.status(), rows.firstLine)
	f.lostRows, rows.cut = rows.lostRows, rows.cut || cut
	if missing, truncated := rows.missingEnd(); missing != "" {
		f.status.lacks("line %d: the table ends before %s", rows.firstLine, missing)
		if truncated {
			f.broken = fmt.Errorf("the table at line %d is truncated: it ends before %s", rows.firstLine, missing)
		}
	} else if gap := rows.gap(); gap != "" {
		f.status.lacks("line %d: %s", rows.firstLine, gap)
	}
}

func (f *findings) add(s Status, line int) {
	if name := f.status.Meta.Name; f.line > 0 {
		f.earlier++
		if name != "" && len(f.models) < maxModelNames && !slices.Contains(f.models, name) {
			f.models = append(f.models, name)
		}
	}
	f.status, f.line, f.broken, f.lostRows = s, line, nil, false
}

func (f *findings) fail(err error) {
	f.broken = err
	f.notes.add("%v", err)
}

func (f *findings) result() Status {
	s := f.status
	if f.line > 0 && (f.broken != nil || f.lostRows) {
		s.markIncomplete()
	}
	var all notes
	if f.earlier > 0 {
		others := slices.DeleteFunc(slices.Clone(f.models), func(name string) bool { return name == s.Meta.Name })
		all.add("the text holds %d statuses; only the last, at line %d, was read", f.earlier+1, f.line)
		if len(others) > 0 {
			all.add("earlier statuses are of other models: %s", strings.Join(others, ", "))
		}
	}
	s.Notes = slices.Concat(all.list(), s.Notes, f.notes.list())
	return s
}
