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
	var wanted []model.Key
	var lastListed model.Key
	listedApps := map[string]bool{}
	for _, entry := range t.entities {
		switch {
		case entry.Kind == model.Unit:
			listedApps[entry.App] = true
			if entry.Parent.Kind.IsMachine() && t.entities[entry.Parent] == nil {
				wanted = append(wanted, model.Key{Kind: model.Machine, ID: entry.Parent.ID})
			}
		case entry.Kind.IsMachine() && lastListed.Compare(model.Key{Kind: model.Machine, ID: entry.ID}) < 0:
			lastListed = model.Key{Kind: model.Machine, ID: entry.ID}
		}
	}
	if t.last == table.Apps || t.last == table.Units {
		if app := t.firstAppAfterUnits(listedApps); app != "" {
			return "the units of " + app, true
		}
	}
	wanted = slices.DeleteFunc(wanted, func(key model.Key) bool { return key.Compare(lastListed) < 0 })
	if len(wanted) == 0 || t.last != table.Units && t.last != table.Machines {
		return "", false
	}
	return "machine " + slices.MinFunc(wanted, model.Key.Compare).ID, t.last == table.Machines
}

func (t *tabular) firstAppAfterUnits(listedApps map[string]bool) (first string) {
	for _, app := range t.entities {
		if app.readyUnits > 0 && !listedApps[app.ID] && (t.principal == nil || app.ID+"/" > t.principal.ID) &&
			(first == "" || app.ID < first) {
			first = app.ID
		}
	}
	return first
}
