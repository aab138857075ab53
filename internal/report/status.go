package report

import (
	"fmt"
	"math"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/internal/monitor/fleet"
	"jtop/model"
)

// FromStatus reports on the snapshot that an engine holds.
func FromStatus(en *diagnose.Engine) Document {
	d := withoutProblems(en)
	d.Problems = problemsOf(diagnose.DescribeAll(en))
	if en.Snapshot().Meta.Origin == model.FromRecording {
		d.Timeline = timelineOf(en.Snapshot(), time.Time{})
	}
	return d
}

// FromWait is the final report of a wait. Only a wait that confirmed it reports the model as settled.
func FromWait(en *diagnose.Engine, outcome string, confirmed bool) Document {
	const unconfirmed = "everything is ready, but not yet for the whole settling period and confirmed by a full status"
	d := FromStatus(en)
	if *d.Settled && !confirmed {
		d.Unsettled = append(d.Unsettled, Obstacle{Reason: unconfirmed})
	}
	d.Outcome, d.Settled, d.brief = model.Clean(outcome), &confirmed, true
	return d
}

func withoutProblems(en *diagnose.Engine) Document {
	snap, now := en.Snapshot(), en.Now()
	meta := &snap.Meta
	stale := isStale(meta)
	d := Document{
		Format:       1,
		AsOf:         asOf(meta, now),
		Settled:      new(en.Settled() && !stale),
		Stale:        stale,
		Source:       string(meta.Origin),
		Freshness:    FreshnessOf(meta, now).String(),
		Model:        modelOf(meta),
		Entities:     make([]Entity, 0, snap.Len()),
		AllowBlocked: en.Goal.AllowBlocked,
		Ignored:      en.Goal.Ignore,
		Steps:        steps(meta, now),
		Notices:      notices(meta, now),
		title:        title(meta),
		totals:       Totals(en),
		tallies:      tallies(en),
	}
	if !stale {
		d.trouble = fleet.UnreadPart(meta)
	}
	for e := range snap.All() {
		d.Entities = append(d.Entities, entityOf(en, e))
	}
	for _, o := range en.Obstacles(math.MaxInt) {
		d.Unsettled = append(d.Unsettled, Obstacle{o.Key.Kind, o.Key.ID, o.Reason, ageOf(o.Age)})
	}
	if stale {
		d.Unsettled = append(d.Unsettled, Obstacle{Reason: "the data is not live: " + d.Freshness})
	}
	return d
}

// isStale is true of a source that should be live and is not.
func isStale(meta *model.Meta) bool {
	switch meta.Link.State {
	case "", model.Live:
		return false
	case model.Bootstrapping: // the data comes from the cluster
		return meta.Cluster.State == model.Stale
	}
	return true
}

// asOf is when the data was current, or nil if that is not known.
func asOf(meta *model.Meta, now time.Time) *time.Time {
	if meta.Untimed || meta.Link.State == model.Connecting {
		return nil
	}
	if !meta.Link.Since.IsZero() {
		now = meta.Link.Since
	}
	return new(now.UTC().Truncate(time.Second))
}

func modelOf(meta *model.Meta) *Model {
	return &Model{
		Name: meta.Name, Controller: meta.Controller, Type: meta.Type, Version: meta.Version,
		Owner: meta.Owner, Cloud: meta.Cloud, Namespace: meta.Namespace, Simulated: meta.Simulated,
	}
}

func entityOf(en *diagnose.Engine, e *model.Entity) Entity {
	status := func(s model.Status) *Status { return &Status{s.Value, s.Message} }
	health := en.Verdict(e.Key).Health
	entity := Entity{
		Kind: e.Kind, ID: e.ID, Parent: e.Parent.ID, Health: health.String(), Dying: e.Dying,
		Note: en.Note(e.Key), Age: ageOf(en.Age(e.Key)), Details: detailsOf(e), state: en.State(e.Key),
	}
	if entity.Seconds == nil && !en.Snapshot().Meta.Untimed {
		entity.Seconds, entity.IsMinimum = new(int64(0)), health != diagnose.OK
	}
	if e.Kind.IsMachine() {
		entity.Agent, entity.Instance = status(e.Agent), status(e.Instance)
		return entity
	}
	entity.Workload = status(e.Workload)
	if e.Kind == model.Unit {
		entity.Agent = status(e.Agent)
	}
	return entity
}

func title(meta *model.Meta) string {
	name := meta.FullName()
	if meta.NamespaceOnly() {
		name = "namespace " + meta.Namespace
	}
	if meta.Simulated {
		name += " (simulated)"
	}
	return strings.Join(strings.Fields(name+" "+meta.Cloud+" "+meta.Version), " ")
}

func notices(meta *model.Meta, now time.Time) []string {
	notices := append([]string(nil), meta.Notices...)
	clusterLost := meta.Cluster.State == model.Stale || meta.Cluster.State == model.Gone
	if clusterLost && !meta.NamespaceOnly() {
		notices = append(notices, "Kubernetes data: "+FreshnessOfLink(meta.Cluster, now).String())
	}
	return notices
}

func steps(meta *model.Meta, now time.Time) []Step {
	var steps []Step
	for _, s := range meta.Steps {
		step, end := Step{Name: s.Name, State: "done", Detail: s.Detail}, s.Finished
		switch {
		case s.Started.IsZero() && end.IsZero():
			step.State = "not reached"
		case end.IsZero():
			step.State, end = "waiting", meta.KnownUntil(model.Pod, now)
		}
		step.Age = ageOf(diagnose.Age{Duration: max(end.Sub(s.Started), 0), Known: !s.Started.IsZero()})
		steps = append(steps, step)
	}
	return steps
}

func talliedKinds() []model.Kind {
	return []model.Kind{model.Machine, model.Container, model.Unit, model.Pod}
}

// tallies has the kinds that the model has, and always units, so that losing the last shows as a zero.
func tallies(en *diagnose.Engine) map[model.Kind]diagnose.Tally {
	byKind := map[model.Kind]diagnose.Tally{}
	for _, kind := range talliedKinds() {
		if tally := en.Tally(kind); tally.Total > 0 || kind == model.Unit {
			byKind[kind] = tally
		}
	}
	return byKind
}

// Totals counts what is ready and what is wrong, as in "machines 4/4 · units 12/31 · 1 error".
func Totals(en *diagnose.Engine) string {
	var parts []string
	for _, kind := range talliedKinds() {
		if tally := en.Tally(kind); tally.Total > 0 {
			parts = append(parts, fmt.Sprintf("%ss %d/%d", kind, tally.OK, tally.Total))
		}
	}
	for _, severity := range []diagnose.Severity{diagnose.Error, diagnose.Warning, diagnose.Hint} {
		if n := en.CountOf(severity); n > 0 {
			parts = append(parts, diagnose.Count(n, severity.String()))
		}
	}
	return Join(parts...)
}
