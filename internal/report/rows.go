package report

import (
	"fmt"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

// mostRows is the size of model past which the table sums up the healthy rows.
const mostRows = 100

// ShowAllRows lists every entity in text, however many there are, and adds their table to Markdown.
func (d *Document) ShowAllRows() { d.allRows = true }

// shownRows are those of the table. healthy counts the rest by kind, as in "50 machines, 1400 units".
func (d *Document) shownRows() (rows []Entity, healthy string) {
	if d.allRows || len(d.Entities) <= mostRows {
		return d.Entities, ""
	}
	var kinds []model.Kind
	counts := map[model.Kind]int{}
	for _, e := range d.Entities {
		if e.isUnready() || e.Kind == model.Model {
			rows = append(rows, e)
			continue
		}
		if counts[e.Kind] == 0 {
			kinds = append(kinds, e.Kind)
		}
		counts[e.Kind]++
	}
	parts := make([]string, len(kinds))
	for i, kind := range kinds {
		parts[i] = diagnose.CountKind(counts[kind], kind)
	}
	return rows, strings.Join(parts, ", ")
}

func (e Entity) cells() []string {
	return []string{string(e.Kind), e.ID, e.Health, e.state.Word, e.text, Join(e.state.Message, e.Note)}
}

func (d *Document) writeRowsText(w *strings.Builder, symbols *strings.Replacer) {
	const ageColumn = 4
	if d.brief {
		return
	}
	rows, healthy := d.shownRows()
	if len(rows) > 0 {
		writeTable(w, "KIND\tNAME\tHEALTH\tSTATE\tFOR\tMESSAGE", rows, func(e Entity) []string {
			cells := e.cells()
			cells[ageColumn] = symbols.Replace(cells[ageColumn])
			return cells
		})
	}
	if healthy != "" {
		fmt.Fprintf(w, "\nHealthy, and not listed: %s. Add --all to list them.\n", healthy)
	}
}

func (d *Document) writeRowsMarkdown(w *strings.Builder) {
	if !d.allRows || len(d.Entities) == 0 {
		return
	}
	fmt.Fprint(w, "\n## Entities\n\n| Kind | Name | Health | State | For | Message |\n|---|---|---|---|---|---|\n")
	for _, e := range d.Entities {
		cells := e.cells()
		for i := range cells {
			cells[i] = escape(cells[i])
		}
		fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
	}
}
