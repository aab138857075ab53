package status

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"jtop/internal/status/table"
	"jtop/model"
)

// maxRows bounds the memory that a table of very short rows can take.
const maxRows = 2_000_000

// tabular puts one status together from the rows of its tables.
type tabular struct {
	meta      model.Meta
	firstLine int
	entities  map[model.Key]*listed
	relations relationSet
	size      int // of the cells that are kept
	notes     notes
	// principal is the last unit that was no subordinate, and cutSince says that lines were left out after it.
	principal *model.Entity
	cutSince  bool
	// last is the last row's section, and cut says that lines were left out on purpose somewhere.
	last table.Section
	cut  bool
	// endsInRow says that the last row stops before a cell that Juju always fills.
	endsInRow bool
	// lostRows says that lines among the rows looked like rows, but could not be read.
	lostRows bool
}

type listed struct {
	model.Entity
	line    int
	partial bool
	// readyUnits is what an application's Scale counts, and hasMessage says that its table shows messages.
	readyUnits int
	hasMessage bool
}

func newTabular(firstLine int) *tabular {
	return &tabular{
		meta:      model.Meta{Untimed: true},
		firstLine: firstLine,
		entities:  map[model.Key]*listed{},
		relations: relationSet{},
	}
}

func (t *tabular) tooLarge() bool {
	return t.size > MaxSize || len(t.entities)+len(t.relations) > maxRows
}

func (t *tabular) add(row *table.Row) {
	c := &row.Cells
	t.last, t.cut, t.cutSince = row.Section, t.cut || row.AfterCut, t.cutSince || row.AfterCut
	t.endsInRow = row.Section == table.Machines && c[table.Instance] == "" ||
		row.Section == table.Relations && c[table.State] == ""
	t.noteType(row)
	entry := &listed{line: row.Line, partial: row.Partial}
	switch row.Section {
	case table.Models:
		entry.Entity = modelFromRow(row)
		if _, note := parseClock(c[table.Timestamp]); note != "" {
			row.Doubts = append(row.Doubts, note)
		}
		t.meta.Name, t.meta.Controller, t.meta.Cloud, t.meta.Version = c[table.Name], c[table.Controller], c[table.Cloud], c[table.Version]
	case table.SAAS:
		entry.Entity = saasFromRow(row)
	case table.Apps:
		entry.Entity = appFromRow(row)
		ready, _, _ := strings.Cut(c[table.Scale], "/")
		entry.readyUnits, _ = strconv.Atoi(ready)
		entry.hasMessage = c[table.OS] == "" || c[table.Channel]+entry.Workload.Message != ""
	case table.Units:
		entry.Entity = unitFromRow(row)
		t.placeUnit(&entry.Entity, row)
	case table.Machines:
		entry.Entity = machineFromRow(row)
	case table.Storage:
		entry.Entity = storageFromRow(row)
	case table.Relations:
		t.addRelation(c[table.Name], c[table.Requirer], c[table.State])
		return
	default:
		return
	}
	t.keep(entry, row)
}

func (t *tabular) noteType(row *table.Row) {
	if onKubernetes(row) {
		t.meta.Type = "caas"
	} else if row.Section == table.Machines || row.Cells[table.Machine] != "" || row.Header.Has(table.Machine) ||
		row.Section == table.Apps && row.Header.Has(table.Message) {
		t.meta.Type = "iaas"
	}
}

func (t *tabular) keep(entry *listed, row *table.Row) {
	earlier := t.entities[entry.Key]
	switch {
	case row.Partial:
		row.Doubts = append(row.Doubts, "its row ends before its status does, so it could not be read")
	case earlier != nil && !earlier.partial && (earlier.State() != entry.State() || earlier.Agent != entry.Agent):
		row.Doubts = append(row.Doubts, fmt.Sprintf("it is also at line %d, in another state; the later row was used", earlier.line))
	}
	for _, doubt := range row.Doubts {
		t.notes.add("line %d, %s %s: %s", row.Line, entry.Kind, entry.ID, doubt)
	}
	if earlier == nil {
		for _, cell := range row.Cells {
			t.size += len(cell)
		}
	}
	if earlier == nil || !row.Partial {
		t.entities[entry.Key] = entry
	}
}

// placeUnit finds a subordinate's principal. Indentation is often lost, but the two also share an address.
func (t *tabular) placeUnit(unit *model.Entity, row *table.Row) {
	above := t.principal
	onMachines := row.Header.Has(table.Machine) || above != nil && !above.Parent.IsZero()
	mayBeUnder := above != nil && above.App != unit.App
	sameAddress := mayBeUnder && unit.Address != "" && unit.Address == above.Address
	switch {
	case !unit.Parent.IsZero() || onKubernetes(row) || t.meta.Type == "caas":
	case row.Partial && !row.Indented:
	case sameAddress || mayBeUnder && row.Indented && onMachines && !t.cutSince && (unit.Address == "" || above.Address == ""):
		unit.Parent, unit.Subordinate = above.Key, true
		if t.cutSince {
			row.Doubts = append(row.Doubts, "it was put under "+above.ID+", which has its address, but its principal may be in the cut")
		}
		return
	case onMachines && (row.Indented || unit.Address != ""):
		unit.Subordinate = true
		row.Doubts = append(row.Doubts, "it is a subordinate, but its principal is not listed above it")
		return
	case !onMachines && unit.Address != "":
		row.Doubts = append(row.Doubts, "its row has an address but no machine, so it is a subordinate or on Kubernetes")
	}
	t.principal, t.cutSince = unit, false
}

func (t *tabular) addRelation(provider, requirer, status string) {
	providerApp, providerEnd, _ := strings.Cut(provider, ":")
	requirerApp, requirerEnd, found := strings.Cut(requirer, ":")
	if !found {
		return
	}
	sides := len(t.relations)
	t.relations.add(relationSide{providerApp, providerEnd, requirerApp}, status)
	t.relations.add(relationSide{requirerApp, requirerEnd, providerApp}, status)
	if len(t.relations) > sides {
		t.size += len(provider) + len(requirer)
	}
}

func (t *tabular) status() Status {
	for name, relations := range t.relations.byApplication() {
		if owner := cmp.Or(t.entities[appKey(name)], t.entities[model.Key{Kind: model.SAAS, ID: name}]); owner != nil {
			owner.Relations = relations
		}
	}
	for _, unit := range t.entities {
		if app := t.entities[appKey(unit.App)]; app != nil && unit.Kind == model.Unit && !unit.partial {
			app.Subordinate = app.Subordinate || unit.Subordinate
			app.Derived = app.Derived || app.Workload.Value == unit.Workload.Value &&
				(app.Workload.Message == unit.Workload.Message || !app.hasMessage)
		}
	}
	s := Status{Meta: t.meta, Notes: t.notes.list(), Entities: make([]model.Entity, 0, len(t.entities))}
	for _, entry := range t.entities {
		if entry.partial {
			s.Unreadable = append(s.Unreadable, entry.Key)
			continue
		}
		s.Entities = append(s.Entities, entry.Entity)
	}
	s.sort()
	return s
}
