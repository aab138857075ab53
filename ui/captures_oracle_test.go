package ui

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// This file reads a saved status into the rows that juju status prints for it. It shares no code with jtop's readers.

// printedRow is a row of the table whose first heading is section, with its cells by heading.
type printedRow struct {
	section string
	cells   map[string]string
}

var paddedCell = regexp.MustCompile(`\S+( \S+)*`)

func splitTables(t *testing.T, text string) []printedRow {
	var rows []printedRow
	for table := range strings.SplitSeq(strings.TrimSpace(text), "\n\n") {
		lines := strings.Split(table, "\n")
		header := strings.Replace(lines[0], "Integration provider", "Relation provider   ", 1)
		for _, line := range lines[1:] {
			rows = append(rows, printedRow{paddedCell.FindString(header), splitRow(t, header, line)})
		}
	}
	return rows
}

// splitRow puts each cell under the heading that it starts or, for a number, ends with.
func splitRow(t *testing.T, header, line string) map[string]string {
	cells, headings := map[string]string{}, paddedCell.FindAllStringIndex(header, -1)
	for _, cell := range paddedCell.FindAllStringIndex(line, -1) {
		title := ""
		for i, heading := range headings {
			name := header[heading[0]:heading[1]]
			rightAligned := (name == "Scale" || name == "Rev") && cell[1] == heading[1]
			indented := i == 0 && cell[0] == 2
			if cell[0] == heading[0] || rightAligned || indented {
				title = name
			}
		}
		switch title {
		case "":
			t.Fatalf("%q is under no heading:\n%s\n%s", line[cell[0]:cell[1]], header, line)
		case "Message", "Notes":
			cells[title] = strings.TrimSpace(line[cell[0]:])
			return cells
		}
		cells[title] = line[cell[0]:cell[1]]
	}
	return cells
}

// node is any part of a JSON or YAML status.
type node struct{ value any }

// at follows the first of the paths that leads anywhere, as the juju command and the controller name things apart.
func (n node) at(paths ...string) node {
	for _, path := range paths {
		value := n.value
		for key := range strings.SplitSeq(path, ".") {
			object, _ := value.(map[string]any)
			value = object[key]
		}
		if value != nil && value != "" {
			return node{value}
		}
	}
	return node{}
}

func (n node) text(paths ...string) string {
	if found := n.at(paths...); found.value != nil {
		return fmt.Sprint(found.value)
	}
	return ""
}

// members has a list's items under their indexes.
func (n node) members() map[string]node {
	members := map[string]node{}
	object, _ := n.value.(map[string]any)
	for key, value := range object {
		members[key] = node{value}
	}
	list, _ := n.value.([]any)
	for i, value := range list {
		members[fmt.Sprint(i)] = node{value}
	}
	return members
}

// printer gathers the rows of a JSON or YAML status.
type printer struct{ rows []printedRow }

func (p *printer) add(section string, cells map[string]string) {
	p.rows = append(p.rows, printedRow{section, cells})
}

func printDocument(t *testing.T, text string) []printedRow {
	var top node
	if err := yaml.Unmarshal([]byte(text), &top.value); err != nil {
		t.Fatal(err)
	}
	if reply := top.at("response"); reply.value != nil {
		top = reply
	}
	var p printer
	p.model(top)
	p.machines(top.at("machines"))
	for name, app := range top.at("applications").members() {
		p.application(name, app)
	}
	for name, saas := range top.at("application-endpoints").members() {
		store, url, named := strings.Cut(saas.text("url"), ":")
		if !named {
			store, url = "local", store
		}
		status := saas.text("application-status.current")
		p.add("SAAS", map[string]string{"SAAS": name, "Status": status, "Store": store, "URL": url})
	}
	p.offers(top.at("offers"))
	p.relations(top.at("relations"))
	p.storage(top.at("storage"))
	return p.rows
}

func (p *printer) model(top node) {
	m := top.at("model")
	notes := m.text("model-status.message", "model-status.info")
	if version := m.text("upgrade-available", "available-version"); notes == "" && version != "" {
		notes = "upgrade available: " + version
	}
	p.add("Model", map[string]string{
		"Model": m.text("name"), "Controller": m.text("controller"), "Version": m.text("version"), "SLA": m.text("sla"),
		"Cloud/Region": strings.TrimPrefix(m.text("cloud", "cloud-tag"), "cloud-") + "/" + m.text("region"),
		"Timestamp":    top.text("controller.timestamp"), "Notes": notes,
	})
}

func (p *printer) machines(machines node) {
	for id, m := range machines.members() {
		base := m.text("series")
		if base == "" {
			base = m.text("base.name") + "@" + m.text("base.channel")
		}
		_, zone, _ := strings.Cut(m.text("hardware"), "availability-zone=")
		zone, _, _ = strings.Cut(zone, " ")
		p.add("Machine", map[string]string{
			"Machine": id, "State": m.text("juju-status.current", "agent-status.status"), "Address": m.text("dns-name"),
			"Inst id": m.text("display-name", "instance-id"), "Base": base, "AZ": zone, "Host": m.text("hostname"),
			"Message": m.text("machine-status.message", "instance-status.info"),
		})
		p.machines(m.at("containers"))
	}
}

var charmURL = regexp.MustCompile(`([^/:]+)-(\d+)$`)

func (p *printer) application(name string, app node) {
	cells := map[string]string{
		"App": name, "Version": app.text("version", "workload-version"), "Scale": app.text("scale"),
		"Status":  app.text("application-status.current", "status.status"),
		"Message": app.text("application-status.message", "status.info"),
		"Charm":   app.text("charm-name"), "Rev": app.text("charm-rev"), "Channel": app.text("charm-channel"),
		"Store": app.text("charm-origin"), "OS": app.text("os"), "Address": app.text("address"),
		"Exposed": map[string]string{"true": "yes", "false": "no"}[app.text("exposed")],
	}
	if url := charmURL.FindStringSubmatch(app.text("charm")); url != nil && cells["Charm"] == "" {
		cells["Charm"], cells["Rev"] = url[1], url[2]
	}
	if url := charmURL.FindStringSubmatch(app.text("can-upgrade-to")); url != nil {
		cells["Upgrade"] = url[2]
	}
	if units := len(app.at("units").members()); units > 0 {
		cells["Scale"] = cmp.Or(cells["Scale"], fmt.Sprint(units))
	}
	p.add("App", cells)
	p.units(app.at("units"))
	for endpoint, related := range app.at("relations").members() {
		for _, other := range related.members() {
			otherName, isName := other.value.(string)
			if !isName {
				otherName = other.text("related-application")
			}
			p.add("Related", map[string]string{
				"App": name, "Endpoint": endpoint, "Other": otherName, "Interface": other.text("interface"),
			})
		}
	}
}

func (p *printer) units(units node) {
	for name, u := range units.members() {
		if u.text("leader") == "true" {
			name += "*"
		}
		p.add("Unit", map[string]string{
			"Unit": name, "Workload": u.text("workload-status.current", "workload-status.status"),
			"Agent": u.text("juju-status.current", "agent-status.status"), "Machine": u.text("machine"),
			"Address": u.text("public-address", "address"), "Ports": strings.Trim(u.text("open-ports", "opened-ports"), "[]"),
			"Message": u.text("workload-status.message", "workload-status.info"),
		})
		p.units(u.at("subordinates"))
	}
}

func (p *printer) offers(offers node) {
	for name, offer := range offers.members() {
		url := charmURL.FindStringSubmatch(offer.text("charm"))
		count := func(key string) string { return cmp.Or(offer.text(key), "0") }
		for endpoint, e := range offer.at("endpoints").members() {
			cells := map[string]string{
				"Offer": name, "Application": offer.text("application"),
				"Connected": count("active-connected-count") + "/" + count("total-connected-count"),
				"Endpoint":  endpoint, "Interface": e.text("interface"), "Role": e.text("role"),
			}
			if url != nil {
				cells["Charm"], cells["Rev"] = url[1], url[2]
			}
			p.add("Offer", cells)
		}
	}
}

func (p *printer) relations(relations node) {
	for _, r := range relations.members() {
		ends := map[string]string{}
		for _, end := range r.at("endpoints").members() {
			ends[end.text("role")] = end.text("application") + ":" + end.text("name")
		}
		kind := "regular"
		if r.text("scope") == "container" {
			kind = "subordinate"
		} else if ends["peer"] != "" {
			kind = "peer"
		}
		p.add("Relation provider", map[string]string{
			"Relation provider": ends["provider"] + ends["peer"], "Requirer": ends["requirer"] + ends["peer"],
			"Interface": r.text("interface"), "Type": kind, "Message": r.text("status.status"),
		})
	}
}

func (p *printer) storage(all node) {
	byID := map[string]map[string]string{}
	for id, s := range all.at("storage").members() {
		byID[id] = map[string]string{"Storage ID": id, "Type": s.text("kind"), "Status": s.text("status.current")}
		for unit := range s.at("attachments.units").members() {
			byID[id]["Storage Unit"] = unit
		}
		p.add("Storage Unit", byID[id])
	}
	for _, list := range []string{"volumes", "filesystems"} {
		for _, b := range all.at(list).members() {
			cells := byID[b.text("storage")]
			cells["Pool"], cells["MiB"] = b.text("pool"), b.text("size")
			mounts := b.at("attachments.machines", "attachments.containers", "Attachments.machines", "Attachments.containers")
			for _, mount := range mounts.members() {
				cells["Mountpoint"] = mount.text("mount-point")
			}
		}
	}
}
