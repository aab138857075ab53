package action

import (
	"slices"
	"strconv"
	"strings"

	"jtop/internal/action/replace"
	"jtop/internal/diagnose"
	"jtop/model"
)

// replacements is what the timeline tells of the replacements of one machine. It keeps a second press of the key from
// adding more units. Those of another jtop, or from before a restart, are not known.
type replacements struct {
	underWay, requested bool
	// spares are the units that a stopped one added, and that are still there.
	spares []string
	// unplaced is set if one of them has no machine.
	unplaced bool
	// unanswered is as paramUnanswered.
	unanswered string
}

func replaceLogged(machine model.Key) string { return "replace " + diagnose.Name(machine) }

func startedNote(machine model.Key) string { return "started: " + replaceLogged(machine) }

// earlierReplacements reads startedNote, and what Note wrote at each end.
func earlierReplacements(snap *model.Snapshot, machine model.Key) replacements {
	var found replacements
	for _, event := range snap.ActionsAfter(0) {
		if event.Subject != machine {
			continue
		}
		stage, rest, _ := strings.Cut(event.Message, ": ")
		if !strings.HasPrefix(rest, replaceLogged(machine)) {
			continue
		}
		found.underWay = event.Message == startedNote(machine)
		found.requested = found.requested || stage == requestedStage
		if stage == unansweredStage {
			found.unanswered = strconv.FormatUint(event.ID, 10)
		}
		_, steps, _ := strings.Cut(rest, stepsMark)
		for _, unit := range liveUnitsNamed(snap, steps) {
			found.spares = append(found.spares, unit.ID)
			found.unplaced = found.unplaced || unit.Parent.IsZero()
		}
	}
	return found
}

func liveUnitsNamed(snap *model.Snapshot, text string) []*model.Entity {
	var units []*model.Entity
	for word := range strings.FieldsSeq(text) {
		unit := snap.Get(model.Key{Kind: model.Unit, ID: strings.TrimRight(word, ",;)")})
		if unit != nil && !unit.Dying {
			units = append(units, unit)
		}
	}
	return units
}

func (r replacements) refusal(meta *model.Meta, target replace.Target) *Refusal {
	name, spares := diagnose.Name(target.Machine), strings.Join(r.spares, ", ")
	switch {
	case r.underWay:
		return refuse("%s is being replaced", name)
	case r.requested:
		return refuse("%s has been replaced, and Juju has yet to remove it", name)
	case len(r.spares) == 0:
		return nil
	case !r.unplaced && coversApplications(r.spares, target.Units):
		return refuse("%s already has %s in its place, from a replacement that stopped; finish that", name, spares).
			suggest(JujuCommand(meta, "remove-machine", target.Machine.ID, "--force"))
	}
	return refuse("%s has the spare %s, from a replacement that stopped; remove that first", name, spares).
		suggest(JujuCommand(meta, "remove-unit", r.spares...))
}

func coversApplications(spares, units []string) bool {
	return slices.EqualFunc(spares, units, func(spare, unit string) bool {
		return diagnose.AppOf(spare) == diagnose.AppOf(unit)
	})
}
