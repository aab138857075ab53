package status

import (
	"cmp"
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
	// endpoints has each of seenRelations once, however often its row is repeated.
	endpoints     endpointSet
	seenRelations map[tableRelation]bool
	// offer is the last of the offers to be read, which further endpoints belong to.
	offers offerSet
	offer  *offered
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
		endpoints: endpointSet{},
		offers:    offerSet{},

		seenRelations: map[tableRelation]bool{},
	}
}

func (t *tabular) tooLarge() bool {
	return t.size > MaxSize || len(t.entities)+len(t.relations)+len(t.seenRelations)+len(t.offers) > maxRows
}

func (t *tabular) add(row *table.Row) {
	c := &row.Cells
	t.last = row.Section
	if row.AfterCut {
		t.cut, t.cutSince = true, true
	}
	t.endsInRow = endsEarly(row)
	if onKubernetes(row) {
		t.meta.Type = "caas"
	} else if onMachines(row) {
		t.meta.Type = "iaas"
	}
	entry := &listed{line: row.Line, partial: row.Partial}
	switch row.Section {
	case table.Models:
		entry.Entity = modelFromRow(row)
		if _, note := parseClock(c[table.Timestamp]); note != "" {
			row.Doubt("%s", note)
		}
		t.meta.Name, t.meta.Controller = c[table.Name], c[table.Controller]
		t.meta.Cloud, t.meta.Version = c[table.Cloud], c[table.Version]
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
	case table.Offers:
		t.addOffer(row)
		return
	case table.Relations:
		t.addRelation(row)
		return
	default:
		return
	}
	t.keep(entry, row)
}

// endsEarly reports whether a row stops before a cell that Juju always fills.
func endsEarly(row *table.Row) bool {
	switch row.Section {
	case table.Machines:
		return row.Cells[table.Instance] == ""
	case table.Relations:
		return row.Cells[table.State] == ""
	}
	return false
}

// contradicts reports whether a later row for the same entity gives another state.
func (l *listed) contradicts(later *listed) bool {
	return !l.partial && (l.State() != later.State() || l.Agent != later.Agent)
}

func (t *tabular) keep(entry *listed, row *table.Row) {
	earlier := t.entities[entry.Key]
	switch {
	case row.Partial:
		row.Doubt("its row ends before its status does, so it could not be read")
	case earlier != nil && earlier.contradicts(entry):
		row.Doubt("it is also at line %d, in another state; the later row was used", earlier.line)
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

// placeUnit finds a subordinate's principal, or else makes the unit the principal of those that follow.
func (t *tabular) placeUnit(unit *model.Entity, row *table.Row) {
	hasMachines := row.Header.Has(table.Machine) || t.principal != nil && !t.principal.Parent.IsZero()
	switch {
	case !unit.Parent.IsZero(), t.meta.Type == "caas":
	case row.Partial && !row.Indented:
	case t.isUnderPrincipal(unit, row.Indented && hasMachines):
		unit.Parent, unit.Subordinate = t.principal.Key, true
		if t.cutSince {
			row.Doubt("it was put under %s, which has its address, but its principal may be in the cut", t.principal.ID)
		}
		return
	case hasMachines && (row.Indented || unit.Address != ""):
		unit.Subordinate = true
		row.Doubt("it is a subordinate, but its principal is not listed above it")
		return
	case unit.Address != "":
		row.Doubt("its row has an address but no machine, so it is a subordinate or on Kubernetes")
	}
	t.principal, t.cutSince = unit, false
}

// isUnderPrincipal goes by the address that the two share, because indentation is often lost.
func (t *tabular) isUnderPrincipal(unit *model.Entity, indented bool) bool {
	above := t.principal
	if above == nil || above.App == unit.App {
		return false
	}
	if unit.Address != "" && above.Address != "" {
		return unit.Address == above.Address
	}
	return indented && !t.cutSince
}

// tableRelation is a row of the relations section, less its status.
type tableRelation struct {
	provider, requirer endpointName
	iface              string
}

func (t *tabular) addRelation(row *table.Row) {
	c := &row.Cells
	providerApp, providerEnd, _ := strings.Cut(c[table.Name], ":")
	requirerApp, requirerEnd, found := strings.Cut(c[table.Requirer], ":")
	if !found {
		return
	}
	state := relationState{c[table.State], c[table.Message], c[table.Type]}
	t.relations.add(relationSide{providerApp, providerEnd, requirerApp}, state)
	t.relations.add(relationSide{requirerApp, requirerEnd, providerApp}, state)
	relation := tableRelation{
		endpointName{providerApp, providerEnd}, endpointName{requirerApp, requirerEnd}, c[table.Interface],
	}
	if !t.seenRelations[relation] {
		t.seenRelations[relation] = true
		t.size += len(c[table.Name]) + len(c[table.Requirer]) + len(relation.iface) + len(state.message)
		t.endpoints.relate(relation.provider, relation.iface, model.Provider, relation.requirer.remote())
		t.endpoints.relate(relation.requirer, relation.iface, model.Requirer, relation.provider.remote())
	}
}

func (t *tabular) status() Status {
	endpoints := t.endpoints.byApplication()
	for name, relations := range t.relations.byApplication() {
		if owner := cmp.Or(t.entities[appKey(name)], t.entities[model.Key{Kind: model.SAAS, ID: name}]); owner != nil {
			owner.Relations, owner.Endpoints = relations, endpoints[name]
		}
	}
	for name, offers := range t.offers.byApplication() {
		if app := t.entities[appKey(name)]; app != nil {
			app.Offers = offers
		}
	}
	for _, unit := range t.entities {
		app := t.entities[appKey(unit.App)]
		if app != nil && unit.Kind == model.Unit && !unit.partial {
			app.noteUnit(unit)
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

// noteUnit gives an application what one of its units shows about it.
func (l *listed) noteUnit(unit *listed) {
	l.Subordinate = l.Subordinate || unit.Subordinate
	sameMessage := !l.hasMessage || l.Workload.Message == unit.Workload.Message || l.hasCutHookOf(unit)
	if sameMessage && l.Workload.Value == unit.Workload.Value {
		l.Derived = true
	}
}

// hasCutHookOf is true of a failed hook that is cut shorter on an application's row than on its unit's.
func (l *listed) hasCutHookOf(unit *listed) bool {
	own := l.Workload.Message
	return strings.HasPrefix(own, "hook failed") && strings.HasPrefix(unit.Workload.Message, own)
}
