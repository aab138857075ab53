package status

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jtop/internal/status/table"
	"jtop/model"
)

// agentDown is the message that Juju gives every agent that is down. A table shows the instance's in its place.
const agentDown = "agent is not communicating with the server"

// The functions here give a table's row the form that the controller would have sent.

func modelFromRow(row *table.Row) model.Entity {
	// A table has no status for the model, only its message, and an available model has none.
	status := model.Status{Value: "available", Message: row.Cells[table.Message]}
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(status.Message, word) })
	}
	upgrade := ""
	switch {
	case strings.HasPrefix(status.Message, "upgrade available"):
		_, upgrade, _ = strings.Cut(status.Message, ": ")
		status.Message = ""
	case mentions("suspended"):
		status.Value = "suspended"
	case mentions("destroy", "tearing down"):
		status.Value = "destroying"
	case mentions("migrating", "upgrade in progress") && !mentions("abort"):
		status.Value = "busy"
	}
	return model.Entity{
		Key:      model.Key{Kind: model.Model, ID: row.Cells[table.Name]},
		Workload: status,
		Details:  model.Details{Version: row.Cells[table.Version], Upgrade: upgrade},
		Extra:    extra(model.Extra{SLA: row.Cells[table.SLA], Timestamp: row.Cells[table.Timestamp]}),
	}
}

func saasFromRow(row *table.Row) model.Entity {
	c := &row.Cells
	url := c[table.URL]
	if store := c[table.Store]; url != "" && store != "local" && store != "unknown" {
		url = store + ":" + url
	}
	return model.Entity{
		Key:      model.Key{Kind: model.SAAS, ID: c[table.Name]},
		Workload: model.Status{Value: c[table.State]},
		Details:  model.Details{Spec: url},
		Extra:    extra(model.Extra{Store: c[table.Store]}),
	}
}

func onKubernetes(row *table.Row) bool {
	switch row.Section {
	case table.Units:
		return row.Header.Has(table.Address) && !row.Header.Has(table.Machine)
	case table.Apps:
		return row.Header.Has(table.Address) || row.Cells[table.Address] != "" || row.Cells[table.OS] == "kubernetes"
	}
	return false
}

// onMachines reports whether a row that is not onKubernetes shows that its model has machines.
func onMachines(row *table.Row) bool {
	switch row.Section {
	case table.Machines:
		return true
	case table.Apps:
		return row.Header.Has(table.Message)
	}
	return row.Cells[table.Machine] != "" || row.Header.Has(table.Machine)
}

func appFromRow(row *table.Row) model.Entity {
	c := &row.Cells
	e := model.Entity{
		Key:      appKey(c[table.Name]),
		App:      c[table.Name],
		Workload: model.Status{Value: c[table.State], Message: c[table.Message]},
		Details: model.Details{
			Address: c[table.Address],
			Charm:   c[table.Charm],
			Channel: channelAndRevision(c[table.Channel], c[table.Revision]),
			Version: c[table.Version],
			Exposed: c[table.Exposed] == "yes",
		},
		Extra: extra(model.Extra{Store: c[table.Store], OS: c[table.OS]}),
	}
	if c[table.OS] != "" && e.Workload.Message == "exposed" { // the Notes of 2.8 and before
		e.Workload.Message, e.Exposed = "", true
	}
	if ready, wanted, short := strings.Cut(c[table.Scale], "/"); short || onKubernetes(row) {
		e.Scale, _ = strconv.Atoi(cmp.Or(wanted, ready))
	}
	return e
}

func unitFromRow(row *table.Row) model.Entity {
	c := &row.Cells
	name, leader := strings.CutSuffix(c[table.Name], "*")
	e := model.Entity{
		Key:      unitKey(name),
		Parent:   model.MachineKey(c[table.Machine]),
		App:      appOfUnit(name),
		Agent:    model.Status{Value: c[table.Agent]},
		Workload: model.Status{Value: c[table.State], Message: c[table.Message]},
		Details:  model.Details{Leader: leader, Address: c[table.Address], Ports: expandPorts(c[table.Ports])},
	}
	if e.Agent.Value == "executing" {
		splitActivity(&e, row)
	}
	return e
}

// splitActivity gives the agent what a table puts before an executing unit's message: "(install) fetching".
func splitActivity(unit *model.Entity, row *table.Row) {
	message, opens := strings.CutPrefix(unit.Workload.Message, "(")
	activity, rest, closes := strings.Cut(message, ")")
	if !opens || !closes {
		return
	}
	rest = strings.TrimLeft(rest, " ")
	switch {
	case isHook(activity):
		unit.Agent.Message, unit.Workload.Message = "running "+activity+" hook", rest
	case rest == "" || rest[0] == '(':
		unit.Agent.Message, unit.Workload.Message = "running action "+activity, rest
	default: // some charms start their own messages like this
		row.Doubt("(%s) was kept in its message, but could name a running action", activity)
	}
}

func isHook(name string) bool {
	switch name {
	case "install", "start", "stop", "remove", "config-changed", "upgrade-charm", "update-status", "collect-metrics",
		"meter-status-changed", "pre-series-upgrade", "post-series-upgrade",
		"leader-elected", "leader-deposed", "leader-settings-changed",
		"secret-changed", "secret-expired", "secret-remove", "secret-rotate":
		return true
	}
	return slices.ContainsFunc([]string{
		"relation-created", "relation-joined", "relation-changed", "relation-departed", "relation-broken",
		"storage-attached", "storage-detaching",
		"pebble-ready", "pebble-custom-notice", "pebble-check-failed", "pebble-check-recovered",
	}, func(kind string) bool { return strings.HasSuffix(name, kind) })
}

// expandPorts turns "80,443/tcp 53/udp" into "53/udp,80/tcp,443/tcp".
func expandPorts(cell string) string {
	ports := strings.FieldsFunc(cell, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
	protocol := ""
	for i, port := range slices.Backward(ports) {
		if slash := strings.IndexByte(port, '/'); slash >= 0 {
			protocol = port[slash:]
		} else if table.IsNumber(port[:1]) {
			ports[i] += protocol
		}
	}
	return joinSorted(ports)
}

func machineFromRow(row *table.Row) model.Entity {
	c := &row.Cells
	key := model.MachineKey(c[table.Name])
	e := model.Entity{
		Key:      key,
		Parent:   key.Host(),
		Agent:    model.Status{Value: c[table.State]},
		Instance: model.Status{Message: c[table.Message]},
		Details:  model.Details{Address: c[table.Address], ProviderID: providerID(c[table.Instance]), Base: c[table.Base]},
	}
	e.Spec = zoneAsHardware(c[table.Zone])
	down := c[table.State] == "down"
	failed := down || c[table.State] == "error"
	switch {
	case failed && c[table.Instance] == unprovisioned:
		e.Instance.Value = "provisioning error"
	case down && c[table.Instance] == "":
		row.Doubt("its row ends before the instance id, so it may never have been provisioned")
	case down:
		e.Agent.Message = agentDown
	}
	return e
}

func storageFromRow(row *table.Row) model.Entity {
	c := &row.Cells
	return model.Entity{
		Key:      model.Key{Kind: model.Storage, ID: c[table.Name]},
		Parent:   unitKey(c[table.Unit]),
		Workload: model.Status{Value: c[table.State], Message: c[table.Message]},
		Details:  model.Details{Spec: joinWords(c[table.Pool], c[table.Size])},
		Extra:    extra(model.Extra{StorageType: c[table.Type], Mountpoint: c[table.Mountpoint]}),
	}
}
