package bundle

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// mostNamed is how many units a notice lists.
const mostNamed = 5

// missingStatuses stands in for each status that a crashdump should have and lacks, as when it is cut short.
// Otherwise that model's logs would go to another, which would show their failures as passed.
func missingStatuses(files []*file) (missing []*file) {
	const controllers = "juju_status_controller.yaml"
	hasStatus := map[string]bool{}
	holdsNamespaces := map[string]bool{} // the top directories of juju-k8s-crashdumps
	for _, f := range files {
		isStatus := f.role == statusFile || f.status != nil
		hasStatus[f.home] = hasStatus[f.home] || isStatus && f.base != controllers
		if f.model != "" && f.model == path.Base(f.home) {
			holdsNamespaces[path.Dir(f.home)] = true
		}
	}
	for _, f := range files {
		lost := &file{class: class{role: statusFile, home: f.home, ownsHome: true}, failure: "it is missing or unreadable"}
		switch {
		case hasStatus[f.home], f.isNamed:
			continue
		case f.base == controllers:
			lost.name = path.Join(path.Dir(f.name), "juju_status.yaml")
		case f.base == "debug-log.txt" && holdsNamespaces[path.Dir(f.home)]:
			lost.name, lost.model = path.Join(path.Dir(f.name), "juju-status.yaml"), path.Base(f.home)
		default:
			continue
		}
		missing = append(missing, lost)
	}
	return missing
}

// missingLogs says which units' logs are wanted or expected, and are not there.
func (g *group) missingLogs(m *Model) (notices []string) {
	hasLog := map[string]bool{}
	collected := map[string]bool{} // the machines that a crashdump has reached
	for _, f := range g.logs {
		hasLog[f.entity] = hasLog[f.entity] || f.kind == logscan.AgentLog
		collected[f.machine] = f.machine != ""
	}
	var failed, expected []string
	for i := range m.Status.Entities {
		e := &m.Status.Entities[i]
		switch hook := e.FailingHook(); {
		case e.Kind != model.Unit || hasLog[e.ID]:
		case hook != "" && m.Logs.Exception(e.ID, hook) == nil:
			failed = append(failed, e.ID)
		case collected[e.Parent.ID] && e.Agent.Value != "allocating":
			expected = append(expected, e.ID)
		}
	}
	if len(failed) > 0 {
		notices = append(notices, fmt.Sprintf("the log of %s is missing, so why its hook failed is not known%s",
			diagnose.FirstFew(failed, mostNamed), g.whyMissing()))
	}
	if len(expected) > 0 {
		notices = append(notices, fmt.Sprintf("the log of %s seems to be missing%s",
			diagnose.FirstFew(expected, mostNamed), g.whyMissing()))
	}
	return notices
}

// whyMissing says what the collector is known to leave out.
func (g *group) whyMissing() string {
	has := func(prefix string) bool {
		return slices.ContainsFunc(g.copies, func(f *file) bool { return strings.HasPrefix(f.base, prefix) })
	}
	switch {
	case has("juju_status."):
		return "; juju-crashdump leaves out files over 5 MB unless it is given a larger -f, and machines that it cannot reach"
	case has("juju_status_-m") && g.copies[0].status.Meta.Type == "caas":
		return "; sos collects pods' logs only with -k kubernetes.podlogs=true"
	case has("juju_status_-m"):
		return "; a sosreport has the logs of one machine"
	}
	return ""
}
