package crashdump

import (
	"fmt"
	"path"
	"strings"
	"time"

	"jtop/internal/sim"
)

// ID names a juju-crashdump, and its top directory.
const ID = "6f1d3c52-8a47-4be0-9d15-c07e2b9a4f38"

// OfMachines is what juju-crashdump collects of one model, with its add-ons, when run in a time zone.
func OfMachines(c *sim.Controller, m *sim.Model, zone *time.Location) Dump {
	d := Dump{Taken: c.Now().In(zone)}
	s, log := statusOf(c, m, d.Taken), recordsOf(m)
	d.add("juju_status.yaml", s.yaml())
	d.add("juju_status.txt", s.table())
	d.add("juju_status_controller.yaml", statusOf(c, c.Models()[0], d.Taken).yaml())
	d.add("debug_log.txt", log.debugLog(zone))
	d.add("storage.yaml", "{}\n")
	d.add("storage_pools.yaml", "loop:\n  provider: loop\nrootfs:\n  provider: rootfs\n")
	d.addPrivate("model_config.yaml", "vault-token:\n  value: "+sim.ConfigSecret+"\n  source: model\n")
	units := s.allUnits()
	for _, mc := range s.allMachines() {
		if mc.Address == "" { // the collector cannot reach it
			continue
		}
		d.addMachine(mc, log)
		for _, u := range units {
			if u.PublicAddress == mc.Address {
				d.addUnit(mc, u, log, statusLog(m, u.Name, zone))
			}
		}
	}
	for i := range d.Files {
		d.Files[i].Name = path.Join(ID, d.Files[i].Name)
	}
	return d
}

// root is the directory that stands for the machine's "/".
func (mc *machine) root() string {
	if strings.Contains(mc.ID, "/") {
		return mc.ID
	}
	return mc.ID + "/baremetal"
}

func (d *Dump) addMachine(mc *machine, log records) {
	root, agent := mc.root()+"/", tag("machine", mc.ID)
	d.Files = append(d.Files, File{Name: mc.Address, Link: mc.root()})
	d.add(root+"var/log/cloud-init-output.log", cloudInitOutput(mc))
	d.add(root+"var/log/syslog", "Jan  1 09:00:00 "+mc.Hostname+" kernel: ACPI Error: No handler for Region [SYSI]\n")
	d.add(root+"journalctl/snapd.log", "Jan 01 09:00:00 "+mc.Hostname+" snapd[812]: cannot refresh: i/o timeout\n")
	d.addPrivate(root+"etc/keystone/keystone.conf", "[DEFAULT]\nadmin_token = "+sim.ConfigSecret+"\n")
	d.addPrivate(root+"var/lib/cloud/seed/nocloud-net/user-data", "#cloud-config\nruncmd:\n- "+sim.ConfigSecret+"\n")
	d.addPrivate(root+"run/cloud-init/instance-data-sensitive.json", `{"userdata": "`+sim.ConfigSecret+"\"}\n")
	d.addPrivate(root+"run/cloud-init/ds-identify.log", "DMI_PRODUCT_SERIAL="+sim.ConfigSecret+"\n")
	if mc.Agent.Current == "pending" {
		return
	}
	d.add(root+"var/log/juju/"+agent+".log", log.of(agent).agentLog())
	d.add(root+"juju_introspection/juju_engine_report.txt",
		"manifolds:\n  upgrader:\n    error: dependency not available\n    state: stopped\n")
	d.addPrivate(root+"var/lib/juju/agents/"+agent+"/agent.conf", agentConf(agent))
}

func (d *Dump) addUnit(mc *machine, u *unit, log records, history string) {
	root, agent, alias := mc.root()+"/", tag("unit", u.Name), strings.ReplaceAll(u.Name, "/", "_")
	d.Files = append(d.Files, File{Name: alias, Link: mc.root()})
	d.add(root+"juju-show-status-log/"+alias, history)
	d.addPrivate(root+"config/"+alias, "settings:\n  admin-password:\n    value: "+sim.ConfigSecret+"\n")
	d.addPrivate(root+"juju-show-unit/"+alias, u.Name+":\n  relation-info:\n  - password: "+sim.ConfigSecret+"\n")
	if u.Agent.Current == "allocating" {
		return
	}
	own := log.of(agent)
	d.add(root+"var/log/juju/"+agent+".log", own.agentLog())
	d.extend(root+"var/log/juju/machine-lock.log", own.machineLockLog(u.Name))
	d.addPrivate(root+"var/lib/juju/agents/"+agent+"/agent.conf", agentConf(agent))
	d.addPrivate(root+"var/lib/juju/agents/"+agent+"/charm/setup.log", "joined with "+sim.ConfigSecret+"\n")
}

// extend adds to a file that several units write.
func (d *Dump) extend(name, text string) {
	for i := range d.Files {
		if d.Files[i].Name == name {
			d.Files[i].Text += text
			return
		}
	}
	d.add(name, text)
}

func agentConf(agent string) string {
	return fmt.Sprintf("# format 2.0\ntag: %s\napipassword: %s\n", agent, sim.ConfigSecret)
}

// cloudInitOutput has the errors of a healthy boot. A machine that is still pending cannot reach its controller.
func cloudInitOutput(mc *machine) string {
	const download = "Attempt %d to download agent binaries from 'https://10.20.0.5:17070/tools/3.6-ubuntu-amd64'...\n"
	text := "Cloud-init v. 24.4 running 'modules:final' at Thu, 01 Jan 2026 09:00:00 +0000. Up 21.07 seconds.\n" +
		"W: Failed to fetch http://archive.ubuntu.com/ubuntu/dists/jammy/InRelease  Temporary failure resolving " +
		"'archive.ubuntu.com'\n"
	if mc.Agent.Current != "pending" {
		return text + fmt.Sprintf(download, 1) + "Agent binaries downloaded successfully.\n" +
			"Starting Juju machine agent (service jujud-" + tag("machine", mc.ID) + ")\n"
	}
	text, _, _ = strings.Cut(text, "W: ")
	for attempt := range 3 {
		text += fmt.Sprintf(download, attempt+1) +
			"curl: (7) Failed to connect to 10.20.0.5 port 17070 after 3071 ms: No route to host\n" +
			"Download failed, retrying in 15s\n"
	}
	return text
}
