package crashdump

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"jtop/internal/sim"
)

// aligned lays out text whose columns are divided by tabs, as the juju command and kubectl do.
func aligned(text string) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprint(w, text)
	_ = w.Flush() // A Builder takes everything.
	return out.String()
}

func row(cells ...string) string { return strings.Join(cells, "\t") + "\n" }

// table is "juju status --relations".
func (s *status) table() string {
	m := s.Model
	sections := []string{row("Model", "Controller", "Cloud/Region", "Version", "SLA", "Timestamp") +
		row(m.Name, m.Controller, m.Cloud+"/"+m.Region, m.Version, m.SLA, s.Controller.Timestamp)}
	for _, section := range []string{s.applicationRows(), s.unitRows(), s.machineRows(), s.relationRows()} {
		if strings.Count(section, "\n") > 1 {
			sections = append(sections, section)
		}
	}
	return aligned(strings.Join(sections, "\n"))
}

func (s *status) applicationRows() string {
	scale := map[string]int{}
	for _, u := range s.allUnits() {
		app, _, _ := strings.Cut(u.Name, "/")
		scale[app]++
	}
	rows := row("App", "Version", "Status", "Scale", "Charm", "Channel", "Rev", "Exposed", "Message")
	for _, name := range sortedKeys(s.Applications) {
		app := s.Applications[name]
		rows += row(name, "", app.Status.Current, fmt.Sprintf("%5d", scale[name]), app.Charm, app.Channel,
			fmt.Sprint(app.Revision), "no", app.Status.Message)
	}
	return rows
}

func (s *status) unitRows() string {
	onKubernetes := s.Model.Type == "caas"
	rows := row("Unit", "Workload", "Agent", "Machine", "Public address", "Ports", "Message")
	if onKubernetes {
		rows = row("Unit", "Workload", "Agent", "Address", "Ports", "Message")
	}
	for _, u := range s.allUnits() {
		name, place := u.Name, u.Machine+"\t"+u.PublicAddress
		if u.Leader {
			name += "*"
		}
		if onKubernetes {
			place = u.Address
		} else if u.Machine == "" {
			name = "  " + name
		}
		rows += row(name, u.Workload.Current, u.Agent.Current, place, strings.Join(u.Ports, ","), u.Workload.Message)
	}
	return rows
}

func (s *status) machineRows() string {
	rows := row("Machine", "State", "Address", "Inst id", "Base", "AZ", "Message")
	for _, mc := range s.allMachines() {
		rows += row(mc.ID, mc.Agent.Current, mc.Address, mc.InstanceID, "ubuntu@22.04", "",
			cmp.Or(mc.Instance.Message, mc.Agent.Message))
	}
	return rows
}

func (s *status) relationRows() string {
	rows := row("Integration provider", "Requirer", "Interface", "Type", "Message")
	for _, r := range s.Relations {
		requirer, provider := r.Endpoints[0], r.Endpoints[len(r.Endpoints)-1]
		kind := "regular"
		if len(r.Endpoints) == 1 {
			kind = "peer"
		} else if r.Scope == "container" {
			kind = "subordinate"
		}
		rows += row(provider.Application+":"+provider.Name, requirer.Application+":"+requirer.Name, r.Interface, kind, "")
	}
	return rows
}

// statusLog is "juju show-status-log" of a unit.
func statusLog(m *sim.Model, unit string, zone *time.Location) string {
	const defaultSize = 20
	rows := row("Time", "Type", "Status", "Message")
	for _, past := range m.UnitHistory(unit, defaultSize) {
		rows += row(past.Since.In(zone).Format(dateLayout), past.Kind, past.Value, past.Message)
	}
	return aligned(rows)
}
