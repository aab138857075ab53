package facts

import (
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
	"jtop/ui/internal/look"
)

// FindingKind says what a Finding is.
type FindingKind int

// The kinds, in the order in which they are listed.
const (
	// Lasting is a problem that no row's status shows.
	Lasting FindingKind = iota
	Passed
	LongHold
	Unexplained
)

// Finding is something that only a bundle's logs show.
type Finding struct {
	diagnose.Description
	Kind FindingKind
}

// Place is where it first shows.
func (f *Finding) Place() model.Place { return model.Place{File: f.File, Line: f.Line} }

// Logged is what a bundle's logs add to its model's diagnosis. The zero value is that of any other source.
type Logged struct {
	// Findings begin with the Lasting, the worst first.
	Findings []*Finding

	counts map[diagnose.Severity]int
	// ofEntity has the worst lasting finding of each entity, by id.
	ofEntity map[string]*Finding
	// joined has the engine's problems that the logs say more of, by ID.
	joined map[string]*diagnose.Description
}

// JoinLogs sets what logs show beside the problems of an engine.
func JoinLogs(logs logscan.Result, engine *diagnose.Engine) Logged {
	l := Logged{
		counts: map[diagnose.Severity]int{}, ofEntity: map[string]*Finding{}, joined: map[string]*diagnose.Description{},
	}
	inEngine := map[string]bool{}
	for i := range engine.ProblemCount() {
		inEngine[engine.ProblemAt(i).ID()] = true
	}
	problems, recovered := diagnose.DescribeLog(logs, engine)
	for _, d := range problems {
		switch {
		case !inEngine[d.ID]:
			l.addLasting(d)
		case len(d.Quotes) > 0:
			l.joined[d.ID] = &d
		}
	}
	for _, d := range recovered {
		l.Findings = append(l.Findings, &Finding{d, Passed})
	}
	for _, hold := range logs.Holds {
		l.addLine(LongHold, diagnose.DescribeHold(hold), hold.Quote)
	}
	for _, quote := range logs.Telling {
		l.addLine(Unexplained, quote.Text, quote)
	}
	return l
}

func (l *Logged) addLasting(d diagnose.Description) {
	f := &Finding{d, Lasting}
	l.Findings = append(l.Findings, f)
	l.counts[d.Severity]++
	for _, id := range d.Entities {
		if l.ofEntity[id] == nil {
			l.ofEntity[id] = f
		}
	}
}

func (l *Logged) addLine(kind FindingKind, summary string, quote logscan.Quote) {
	d := diagnose.Description{Advice: catalog.Advice{Summary: summary}, File: quote.File, Line: quote.Line}
	l.Findings = append(l.Findings, &Finding{d, kind})
}

// CountOf is the number of lasting findings of one severity.
func (l *Logged) CountOf(severity diagnose.Severity) int { return l.counts[severity] }

// Count is the number of lasting findings.
func (l *Logged) Count() int {
	return l.counts[diagnose.Error] + l.counts[diagnose.Warning] + l.counts[diagnose.Hint]
}

// Joined is one of the engine's problems with what the logs say of it, or nil if they say nothing.
func (l *Logged) Joined(p *diagnose.Problem) *diagnose.Description {
	if p == nil || len(l.joined) == 0 {
		return nil
	}
	return l.joined[p.ID()]
}

// FindingOf returns the subject's finding, or else that of an entity which is in no problem, or nil.
func (m *Model) FindingOf(subject Subject) *Finding {
	if subject.Finding != nil || m.Logged.Count() == 0 || m.ProblemOf(subject) != nil {
		return subject.Finding
	}
	return m.Logged.ofEntity[subject.Key.ID]
}

// loggedAdvice is the advice that the logs give a subject, or nil. Its commands are for a problem's first entity.
func (m *Model) loggedAdvice(subject Subject) *catalog.Advice {
	if f := m.FindingOf(subject); f != nil {
		return &f.Advice
	}
	p := m.ProblemOf(subject)
	joined := m.Logged.Joined(p)
	if joined == nil {
		return nil
	}
	key := m.Engine.State(subject.Key).Explained
	if subject.isProblem() || key == p.First() || m.Engine.Verdict(key).Follows == p.First() {
		return &joined.Advice
	}
	return nil
}

// Unknown is true of a unit or application that only a log names, unless that shows it to have failed.
func (m *Model) Unknown(key model.Key) bool {
	return m.Meta().NoStatus && !key.Kind.InCluster() && m.Engine.Verdict(key).Health <= diagnose.Progress
}

// LogOwner is the entity whose bundled log stands for another's: an application's worst unit, or the entity itself.
func (m *Model) LogOwner(key model.Key) model.Key {
	if key.Kind == model.Application {
		return m.Engine.State(key).Representative
	}
	return key
}

// Look is that of an entity's health, or of what the logs show of it if that is worse.
func (m *Model) Look(key model.Key) look.Look {
	health := m.Engine.Verdict(key).Health
	switch f := m.Logged.ofEntity[key.ID]; {
	case f != nil && health <= diagnose.Progress:
		return look.Severity(f.Severity)
	case m.Unknown(key):
		return look.Neutral()
	}
	return look.Health(health)
}
