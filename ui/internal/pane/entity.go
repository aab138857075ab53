package pane

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/report"
	"jtop/model"
	"jtop/ui/internal/facts"
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// About explains a subject: why, the fix and a command if it is in a problem, and otherwise what it is.
func About(m *facts.Model, subject facts.Subject) Content {
	if p := m.ProblemOf(subject); p != nil {
		return aboutProblem(m, subject, p)
	}
	if f := m.FindingOf(subject); f != nil {
		return AboutFinding(f)
	}
	key := subject.Key
	waiting := Block{Label: "Model", Text: paint.Muted.Of(waitingFor(m.Engine))}
	e := m.Entity(key)
	if e == nil {
		waiting.Least = 1
		return Content{NothingSelected(), []Block{waiting}}
	}
	title := append(paint.Line{m.Look(key).Mark()}, look.EntityTitle(key)...)
	state := Block{"State", paint.Plain.Of(report.Join(stateOf(m.Engine, e), m.Engine.Note(key))), 1}
	if m.Unknown(key) {
		return Content{title, []Block{{"State", paint.Plain.Of("Not known. Its log shows no failure that lasts."), 1}}}
	}
	if m.Outdated(e.Kind) {
		title, state.Label = title.Dimmed(), "Was"
	}
	about := report.Join(e.Charm, e.Channel, e.Version, e.Address, e.Ports, e.ProviderID, e.Base, e.Spec)
	return Content{title, []Block{state, {"About", paint.Muted.Of(about), 1}, waiting}}
}

func aboutProblem(m *facts.Model, subject facts.Subject, p *diagnose.Problem) Content {
	advice := m.Advice(subject)
	blocks := append([]Block{seen(m, subject, p)}, AdviceBlocks(advice)...)
	if m.Engine.Verdict(subject.Key).IsRootCause() && len(m.Engine.RelationProblems(subject.Key)) == 0 {
		blocks = append(blocks, Block{"Note", paint.Muted.Of(m.Engine.Note(subject.Key)), 0})
	}
	return Content{look.ProblemTitle(p.Severity(), advice.Title, m.Engine.Extent(p)), blocks}
}

// seen is what shows the problem. It gives way to the advice, unless it is an exception.
func seen(m *facts.Model, subject facts.Subject, p *diagnose.Problem) Block {
	if exception := m.Exception(subject); exception != "" {
		return Block{"Seen", paint.Failed.Of(exception), 1}
	}
	return Block{"Seen", paint.Muted.Of(symptom(m, subject.Key, p)), 0}
}

// symptom is the message behind an entity's trouble, in full: that of its cause, or of a pod or claim that says more.
func symptom(m *facts.Model, key model.Key, p *diagnose.Problem) string {
	engine := m.Engine
	if slices.Contains(engine.RelationProblems(key), p) { // the entity's own message may be of another problem
		return strings.Join(engine.Evidence(p), "; ")
	}
	key = engine.State(key).Explained
	if cause := engine.Verdict(key).Follows; !cause.IsZero() {
		key = cause
	}
	return cmp.Or(engine.SupportingEvidence(key), engine.State(key).Message)
}

func stateOf(engine *diagnose.Engine, e *model.Entity) string {
	state := engine.State(e.Key)
	text := look.Status(state.Word, state.Message)
	if e.Kind != model.Unit {
		return text
	}
	agent := e.Agent
	if agent.Message == e.State().Message {
		agent.Message = ""
	}
	return report.Join(text, "agent "+look.Status(agent.Value, agent.Message))
}

// waitingFor says in one line what keeps the model from being settled.
func waitingFor(engine *diagnose.Engine) string {
	const most = 3
	var names []string
	for _, obstacle := range engine.Obstacles(most) {
		if obstacle.Key.IsZero() {
			return "not settled: " + obstacle.Reason
		}
		names = append(names, diagnose.Name(obstacle.Key))
	}
	if len(names) == 0 {
		return ""
	}
	text := "waiting for " + strings.Join(names, ", ")
	if more := engine.ObstacleCount() - most; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}
