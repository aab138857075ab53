package action

import (
	"cmp"
	"fmt"
	"strings"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Proposal is what one press of a key would do. It holds nothing of the engine, so a prompt may keep it.
type Proposal struct {
	// Off says why actions are off, or why these cannot go through the juju command. If it is set, nothing may be
	// sent, but the user can copy the Commands.
	Off *Refusal
	// Plans are for the subjects on which the key can work, in the order given.
	Plans []Plan
	// LeftOut holds the other subjects, grouped by reason.
	LeftOut []LeftOut

	warnings []string
}

// LeftOut is a refusal, and the other subjects that are refused for the same reason.
type LeftOut struct {
	*Refusal
	Likewise []model.Key
}

// Propose plans what one of Keys means for each subject. params is nil for a verb that takes none.
func Propose(en *diagnose.Engine, key Key, subjects []model.Key, params map[string]string) Proposal {
	return propose(en, subjects, func(subject model.Key) (Plan, *Refusal) {
		return planKey(en.Snapshot(), key, subject, params)
	})
}

// ProposeVerb plans one verb for each subject, whether or not it has a key.
func ProposeVerb(en *diagnose.Engine, verb model.Verb, subjects []model.Key, params map[string]string) Proposal {
	record, err := Lookup(verb)
	proposal := propose(en, subjects, func(subject model.Key) (Plan, *Refusal) {
		if err != nil {
			return Plan{}, refuse("%v", err)
		}
		return record.newPlan(en.Snapshot(), subject, params)
	})
	if len(proposal.Plans) == 0 || record.warnings == nil {
		return proposal
	}
	actions := make([]model.Action, len(proposal.Plans))
	for i, plan := range proposal.Plans {
		actions[i] = plan.Action
	}
	proposal.warnings = record.warnings(en, actions)
	return proposal
}

func propose(en *diagnose.Engine, subjects []model.Key, planFor func(model.Key) (Plan, *Refusal)) Proposal {
	snap := en.Snapshot()
	proposal := Proposal{Off: Off(&snap.Meta)}
	groups := map[string]int{}
	for _, subject := range subjects {
		plan, refusal := planFor(subject)
		if refusal == nil {
			proposal.Plans = append(proposal.Plans, plan)
			proposal.Off = cmp.Or(proposal.Off, plan.onlyToCopy(&snap.Meta))
			continue
		}
		refusal.Subject, refusal.HeldUpBy = subject, heldUpBy(en, subject)
		// Reasons are alike if they differ only in the subject and in numbers.
		pattern := model.Mask(strings.ReplaceAll(refusal.Sentence(), subject.ID, "0"))
		if i, seen := groups[pattern]; seen {
			proposal.LeftOut[i].Likewise = append(proposal.LeftOut[i].Likewise, subject)
			continue
		}
		groups[pattern] = len(proposal.LeftOut)
		proposal.LeftOut = append(proposal.LeftOut, LeftOut{Refusal: refusal})
	}
	return proposal
}

func planKey(snap *model.Snapshot, key Key, subject model.Key, params map[string]string) (Plan, *Refusal) {
	record := key.Record(subject.Kind)
	if record.Verb == "" {
		return Plan{}, refuse("the key %q has no action", key.Name)
	}
	return record.newPlan(snap, subject, params)
}

// heldUpBy is the entity whose trouble a unit or machine merely follows, if any.
func heldUpBy(en *diagnose.Engine, subject model.Key) model.Key {
	if subject.Kind != model.Unit && !subject.Kind.IsMachine() {
		return model.Key{}
	}
	return en.Verdict(subject).Follows
}

// NeedsPrompt reports whether the user must be asked. yes is the --yes flag, and marked says that the subjects were
// chosen by marks, which may be out of sight.
func (p Proposal) NeedsPrompt(yes, marked bool) bool {
	if len(p.Plans) != 1 || len(p.LeftOut) > 0 {
		return true
	}
	return !p.Plans[0].Record.skipsPrompt(yes && !marked)
}

// Dangerous reports whether the prompt should be drawn as a warning.
func (p Proposal) Dangerous() bool {
	return len(p.Plans) > 0 && p.Plans[0].Record.Confirm == Always
}

// Title is the prompt's title, as in "Retry provisioning of 3 machines (1 left out)".
func (p Proposal) Title() string {
	title := Title(p.Plans)
	if len(p.LeftOut) == 0 {
		return title
	}
	count := 0
	for _, group := range p.LeftOut {
		count += 1 + len(group.Likewise)
	}
	return fmt.Sprintf("%s (%d left out)", title, count)
}

// Warning says what Juju will do if the user goes ahead, with a blank line between its paragraphs.
func (p Proposal) Warning() string {
	return strings.Join(append([]string{wordingOf(p.Plans).warning}, p.warnings...), "\n\n")
}

// Commands are the equivalent commands of all the plans, in order, with any secret masked.
func (p Proposal) Commands() []string {
	var commands []string
	for _, plan := range p.Plans {
		commands = append(commands, plan.Commands()...)
	}
	return commands
}

// Title names what the plans of one key do, as in "Retry 2 machines and rerun 1 failed hook".
func Title(plans []Plan) string { return wordingOf(plans).title }

func wordingOf(plans []Plan) wording {
	byVerb := map[model.Verb][]model.Action{}
	for _, plan := range plans {
		byVerb[plan.Verb] = append(byVerb[plan.Verb], plan.Action)
	}
	var titles, warnings []string
	for _, record := range records() {
		actions := byVerb[record.Verb]
		if len(actions) == 0 || record.prompt == nil {
			continue
		}
		words := record.prompt(actions)
		if len(actions) == len(plans) {
			return words
		}
		titles = append(titles, words.titlePart)
		warnings = append(warnings, words.warningPart)
	}
	if len(titles) == 0 {
		return wording{}
	}
	return wording{
		title:   capitalise(strings.Join(titles, " and ")),
		warning: "Juju will " + strings.Join(warnings, ", and ") + ".",
	}
}
