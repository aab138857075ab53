package bundle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/logscan"
	"jtop/internal/kube"
	"jtop/model"
)

// model puts a group's files together.
func (g *group) model(top root) *Model {
	m := &Model{Name: g.label, places: map[model.Key][]logscan.Quote{}}
	g.takeStatus(m)
	meta := &m.Status.Meta
	meta.Controller, meta.Owner, meta.Name, meta.Namespace = g.controller, g.owner, g.name, g.namespace
	if g.namespace != "" {
		meta.Type = "caas"
	}
	g.takeObjects(m, top)
	g.takeLogs(m)
	m.explainMachines()
	m.Status.Notes = slices.Concat(m.Status.Notes, g.missingLogs(m))
	return m
}

func (g *group) takeStatus(m *Model) {
	if len(g.copies) == 0 {
		if len(g.failures) > 0 {
			failed := g.failures[0]
			m.Unread = model.Clean(fmt.Sprintf("its status could not be collected: %s (%s)", failed.failure, failed.name))
		}
		if files := slices.Concat(g.failures, g.logs); len(files) > 0 {
			m.Status.Meta.AsOf = g.latestCapture(files)
		}
		return
	}
	best := g.copies[0]
	m.Status, m.HasStatus = *best.status, true
	m.Status.Meta.File = best.name
	for key, line := range best.lines {
		m.places[key] = []logscan.Quote{{File: best.name, Line: line}}
	}
	if other := slices.IndexFunc(g.copies, func(f *file) bool { return f.home != best.home }); other >= 0 {
		note := fmt.Sprintf("this model has %d statuses, such as %s; only %s is used, as the newest whole one",
			len(g.copies), g.copies[other].name, best.name)
		m.Status.Notes = append(slices.Clip(m.Status.Notes), note)
	}
}

func (g *group) latestCapture(files []*file) (latest time.Time) {
	for _, f := range files {
		if at := captureTime(g.dates, f.home); at.After(latest) {
			latest = at
		}
	}
	return latest
}

func (g *group) takeObjects(m *Model, top root) {
	sets := g.objects
	if m.HasStatus { // another capture's pods would not be those of this status
		sets = highest(sets, func(s savedObjects) int { return closeness(s.from.home, g.copies[0].home) })
	}
	var objects []kube.SavedObject
	var files []*file
	for _, set := range sets {
		objects, files = append(objects, set.list...), append(files, set.from)
	}
	if len(objects) == 0 {
		return
	}
	meta := &m.Status.Meta
	saved := cmp.Or(g.latestCapture(files), kube.LatestTime(objects))
	if !m.HasStatus {
		meta.AsOf = saved
	}
	entities, citations := kube.FromSaved(objects, cmp.Or(meta.AsOf, saved))
	m.Status.Entities = slices.Concat(m.Status.Entities, entities)
	for _, c := range citations {
		place := logscan.Quote{File: top.name(c.File), Line: c.Line, Text: model.Clean(c.Text)}
		m.places[c.Key] = append(m.places[c.Key], place)
	}
}

func (g *group) takeLogs(m *Model) {
	entities := map[string]*model.Entity{}
	for i := range m.Status.Entities {
		if e := &m.Status.Entities[i]; e.Kind.IsMachine() || e.Kind == model.Pod {
			entities[e.ID] = e
		}
	}
	agentRan := map[string]bool{}
	for _, f := range g.logs {
		agentRan[f.home] = agentRan[f.home] || f.kind == logscan.AgentLog
	}
	var logs []*logscan.Log
	names := map[string]string{} // a log is scanned under its path, before the root is known
	for _, f := range g.logs {
		names[f.path], names[model.Clean(f.path)] = f.name, f.name
		source := logscan.Source{File: f.name, Kind: f.kind, Entity: f.entity}
		m.LogFiles = append(m.LogFiles, LogFile{source, f.units})
		if f.bearsOn(entities[f.entity], agentRan[f.home]) {
			logs = append(logs, f.log)
		}
	}
	slices.SortFunc(m.LogFiles, func(a, b LogFile) int { return strings.Compare(a.File, b.File) })
	m.Logs = logscan.Join(logs...).Renamed(func(path string) string { return names[path] })
}

// bearsOn reports whether a log can say what is wrong now. Healthy machines and workloads log errors too.
// e is its machine or pod, if that is known, and agentRan says that Juju has written a log beside it.
func (f *file) bearsOn(e *model.Entity, agentRan bool) bool {
	switch {
	case f.kind == logscan.WorkloadLog:
		return e != nil && e.Condition() != model.Ready
	case f.kind != logscan.CloudInit:
		return true
	case e == nil || e.Agent.Value == "down":
		return !agentRan
	}
	return e.Agent.Value != "started"
}

// explainMachines gives a machine that has not started what the logs say of it, as a pod is given its events.
func (m *Model) explainMachines() {
	m.Status.Entities = slices.Clone(m.Status.Entities)
	for i := range m.Status.Entities {
		e := &m.Status.Entities[i]
		if !e.Kind.IsMachine() || e.Agent.Value == "started" {
			continue
		}
		for _, finding := range m.Logs.Findings {
			if slices.Contains(finding.Entities, e.ID) {
				line := model.Clean(finding.Match.Line)
				e.Evidence = append(slices.Clip(e.Evidence), line)
				place := logscan.Quote{File: finding.File, Line: finding.Line, Text: line}
				m.places[e.Key] = slices.Insert(m.places[e.Key], 0, place)
			}
		}
	}
}
