package status

import (
	"fmt"
	"slices"

	"jtop/internal/status/table"
	"jtop/model"
)

// gap says why a table is less than a whole status, and is empty if nothing shows that it is.
func (t *tabular) gap() string {
	switch {
	case t.cut:
		return "rows of the table were left out"
	case t.meta.Name == "":
		return "these rows are only part of a status, with no Model section"
	case t.endsInRow:
		return "the table ends in the middle of a row"
	}
	var absent []model.Key
	units := map[string]int{}
	for _, entry := range t.entities {
		if entry.Kind != model.Unit {
			continue
		}
		units[entry.App]++
		for _, key := range [...]model.Key{appKey(entry.App), entry.Parent} {
			if !key.IsZero() && t.entities[key] == nil {
				absent = append(absent, key)
			}
		}
	}
	if len(absent) > 0 {
		first := slices.MinFunc(absent, model.Key.Compare)
		return fmt.Sprintf("the table has no row for %s %s", first.Kind, first.ID)
	}
	for _, app := range t.entities {
		if app.readyUnits > units[app.ID] {
			absent = append(absent, app.Key)
		}
	}
	if len(absent) > 0 {
		return "the table lacks some of the units of " + slices.MinFunc(absent, model.Key.Compare).ID
	}
	return ""
}

// missingEnd says what a table that began as a whole status lacks at its end, and whether that proves it truncated.
// Rows are in order, so what is missing there sorts after the last row. What is missing elsewhere was filtered out.
func (t *tabular) missingEnd() (missing string, truncated bool) {
	if t.meta.Name == "" || t.cut {
		return "", false
	}
	if t.last == table.Apps || t.last == table.Units {
		if app := t.firstAppAfterUnits(); app != "" {
			return "the units of " + app, true
		}
	}
	if t.last == table.Units || t.last == table.Machines {
		if machine := t.firstMachineAfterRows(); machine != "" {
			return "machine " + machine, t.last == table.Machines
		}
	}
	return "", false
}

// firstAppAfterUnits names the first application that has ready units, all of which would follow the last unit's row.
func (t *tabular) firstAppAfterUnits() string {
	hasUnitRow := map[string]bool{}
	for _, entry := range t.entities {
		if entry.Kind == model.Unit {
			hasUnitRow[entry.App] = true
		}
	}
	var absent []string
	for _, app := range t.entities {
		sortsLater := t.principal == nil || app.ID+"/" > t.principal.ID
		if sortsLater && app.readyUnits > 0 && !hasUnitRow[app.ID] {
			absent = append(absent, app.ID)
		}
	}
	if len(absent) == 0 {
		return ""
	}
	return slices.Min(absent)
}

// firstMachineAfterRows names the first machine that has a unit, and whose row would follow the last machine's.
func (t *tabular) firstMachineAfterRows() string {
	// Containers sort among machines in a table, so both get one kind here.
	inTableOrder := func(key model.Key) model.Key { return model.Key{Kind: model.Machine, ID: key.ID} }
	var absent []model.Key
	var last model.Key
	for _, entry := range t.entities {
		onMachine := entry.Kind == model.Unit && entry.Parent.Kind.IsMachine()
		switch {
		case onMachine && t.entities[entry.Parent] == nil:
			absent = append(absent, inTableOrder(entry.Parent))
		case entry.Kind.IsMachine() && last.Compare(inTableOrder(entry.Key)) < 0:
			last = inTableOrder(entry.Key)
		}
	}
	absent = slices.DeleteFunc(absent, func(key model.Key) bool { return key.Compare(last) < 0 })
	if len(absent) == 0 {
		return ""
	}
	return slices.MinFunc(absent, model.Key.Compare).ID
}
