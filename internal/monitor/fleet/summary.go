package fleet

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/monitor"
	"jtop/model"
)

// summary is what is kept of a model from one verdict to the next.
type summary struct {
	// snapshot is the one that problems were written from.
	snapshot *model.Snapshot
	problems []Problem
	// bundled is nil unless the model is a bundle's.
	bundled monitor.Bundled
	// last is the shape of the last reading, and changing says that the one before it had another.
	last     shape
	polled   time.Time
	changing bool
	// ill is what the session was last told.
	ill bool
}

// shape is what tells a model that is changing from a quiet one.
type shape struct {
	entities int
	units    diagnose.Tally
	health   diagnose.Health
}

// sumUp gives the model's own verdict, and tells its session how often to read it.
func (m *member) sumUp() Model {
	verdict := Model{Name: m.name, Controller: model.Clean(m.controller)}
	s := &m.summary
	m.reader.Read(func(v *monitor.View) {
		s.describe(&verdict, v)
		s.noteChange(&verdict, v.Engine.Snapshot())
		m.ended.Store(v.Err != nil || verdict.Reading == Gone)
	})
	if ill := !verdict.Well() || s.changing; ill != s.ill {
		s.ill = ill
		m.session.SetIll(ill)
	}
	return verdict
}

func (s *summary) describe(verdict *Model, v *monitor.View) {
	en, snap := v.Engine, v.Engine.Snapshot()
	if snap != s.snapshot || len(v.Changed) > 0 {
		s.snapshot, s.problems = snap, problemsOf(en)
		if s.bundled != nil && snap.Meta.Origin == model.FromFile {
			s.problems = withLogs(s.problems, s.bundled.Scanned(), en)
		}
	}
	verdict.Meta = snap.Meta
	verdict.Reading, verdict.Trouble = readingOf(&snap.Meta, v.Err)
	if polled := snap.Meta.Link.Polled; !polled.IsZero() {
		verdict.Read = diagnose.Age{Duration: max(snap.Meta.Clock(v.Now).Sub(polled), 0), Known: true}
	}
	verdict.Health, verdict.Units = healthOf(en), en.Tally(model.Unit)
	verdict.Problems = slices.Clone(s.problems)
	if s.bundled != nil {
		describeBundled(verdict)
	} else {
		for i := range verdict.Problems {
			verdict.Problems[i].Age = en.ProblemAge(en.ProblemAt(i))
		}
	}
	for i := range verdict.Problems {
		if age := verdict.Problems[i].Age; age.Known && age.Duration >= verdict.Ill.Duration {
			verdict.Ill = age
		}
	}
}

func (s *summary) noteChange(verdict *Model, snap *model.Snapshot) {
	polled := snap.Meta.Link.Polled
	if polled.IsZero() || polled.Equal(s.polled) {
		return
	}
	now := shape{snap.Len(), verdict.Units, verdict.Health}
	s.changing = !s.polled.IsZero() && now != s.last
	s.last, s.polled = now, polled
}

func readingOf(meta *model.Meta, failure error) (reading Reading, trouble string) {
	link := meta.Link
	trouble = link.Reason
	if failure != nil {
		trouble = cmp.Or(trouble, model.Clean(failure.Error()))
	}
	switch {
	case meta.Origin == model.FromFile:
		return readingOfBundled(meta)
	case link.State == model.Gone:
		return Gone, trouble
	case link.Polled.IsZero():
		return Unread, trouble
	case link.State != model.Live || failure != nil:
		return Stale, trouble
	case UnreadPart(meta) != "":
		return Partial, UnreadPart(meta)
	}
	return Current, ""
}

// UnreadPart says what a model with a live link still lacks, or is "" if that is nothing.
func UnreadPart(meta *model.Meta) string {
	switch {
	case meta.Unreadable > 0:
		return "part of the status could not be read"
	case meta.Cluster.State == model.Connecting:
		return strings.TrimSuffix("Kubernetes has not been read: "+meta.Cluster.Reason, ": ")
	case meta.Cluster.State == model.Stale:
		return "the Kubernetes data is stale: " + meta.Cluster.Reason
	}
	return ""
}

func healthOf(en *diagnose.Engine) diagnose.Health {
	if en.CountOf(diagnose.Error) > 0 {
		return diagnose.Failed
	}
	health := diagnose.OK
	for i := range en.ProblemCount() {
		health = max(health, diagnose.Stuck, min(en.Verdict(en.ProblemAt(i).First()).Health, diagnose.Blocked))
	}
	kinds := []model.Kind{
		model.Model, model.Machine, model.Container, model.Application, model.Unit, model.SAAS, model.Storage,
		model.Pod, model.Service, model.PVC,
	}
	for _, kind := range kinds {
		if tally := en.Tally(kind); tally.OK < tally.Total {
			health = max(health, diagnose.Progress)
		}
	}
	return health
}

func problemsOf(en *diagnose.Engine) []Problem {
	var problems []Problem
	for i := range en.ProblemCount() {
		p := en.ProblemAt(i)
		problem := Problem{Description: en.Describe(p), First: p.First()}
		problem.witness = witnessOf(&problem, en.Snapshot().Get(p.First()))
		for key := range p.Entities() {
			if key.Kind == model.SAAS {
				problem.saas = en.Snapshot().Get(key)
				break
			}
		}
		problems = append(problems, problem)
	}
	return problems
}
