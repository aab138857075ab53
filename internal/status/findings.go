package status

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/status/paste"
	"jtop/internal/status/table"
)

// maxModelNames bounds the names of other models that a note lists.
const maxModelNames = 10

// findings is the paste.Sink that keeps the last of the statuses in a text.
type findings struct {
	fileTime time.Time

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

func (f *findings) Row(row *table.Row) {
	if row.Section == table.None {
		f.notes.add("line %d: %s", row.Line, strings.Join(row.Doubts, "; "))
		if row.Partial && f.rows != nil {
			f.rows.lostRows = true
		}
		return
	}
	if row.Section == table.Models {
		f.End(false)
	}
	if f.rows == nil {
		f.rows = newTabular(row.Line)
	}
	f.rows.add(row)
}

func (f *findings) Document(doc paste.Document) {
	truncated := doc.Truncated && doc.CutLine == 0
	s := fromDocument(doc.Document, f.fileTime)
	if doc.CutLine > 0 {
		s.lacks("line %d: part of the %s was left out", doc.CutLine, doc.Format)
	} else if doc.EndsEarly && !truncated {
		s.lacks("the YAML at line %d has no controller.timestamp, which juju status writes last, so it may be cut off",
			doc.FirstLine)
	}
	f.End(false)
	f.add(s, doc.FirstLine)
	if truncated {
		f.Broken(fmt.Errorf("the YAML at line %d is truncated: it stops in the middle of an entry", doc.FirstLine))
	}
}

func (f *findings) Broken(err error) {
	f.End(false)
	f.broken = err
	f.notes.add("%v", err)
}

func (f *findings) CheckSize(documentSize int) error {
	if documentSize > MaxSize || f.rows != nil && f.rows.tooLarge() {
		return errTooLarge
	}
	return nil
}

// End finishes the table being read. cut says that a mark such as "[...]" followed it.
func (f *findings) End(cut bool) {
	rows := f.rows
	f.rows = nil
	if rows == nil || len(rows.entities) == 0 {
		return
	}
	if rows.meta.Name == "" && f.status.Meta.Name != "" {
		f.notes.add("line %d: rows that follow a whole status, and name no model, were not used", rows.firstLine)
		f.lostRows = true
		return
	}
	f.add(rows.status(), rows.firstLine)
	f.lostRows = rows.lostRows
	rows.cut = rows.cut || cut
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
