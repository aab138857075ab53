package main

import (
	"image/color"
	"strings"
	"time"
)

const columns = 110

// picture is one file, and how to bring the demo to what it shows.
type picture struct {
	name   string
	demo   string // the arguments of jtop demo
	rows   int
	light  bool // the terminal's background, from which jtop picks its theme
	script []step
}

func (p picture) animated() bool { return strings.HasSuffix(p.name, ".gif") }

func (p picture) sizeLimit() int {
	if p.animated() {
		return 1_000_000
	}
	return 300_000
}

func (p picture) colours() (foreground, background color.RGBA) {
	if p.light {
		return color.RGBA{0x1f, 0x23, 0x28, 0xff}, color.RGBA{0xfa, 0xfb, 0xfc, 0xff}
	}
	return color.RGBA{0xe6, 0xed, 0xf3, 0xff}, color.RGBA{0x14, 0x18, 0x1f, 0xff}
}

func pictures() []picture {
	// The rule above the pane names the selected row's problem.
	const imageType, hook = "─ ✗ Wrong LXD image type", "─ ✗ A snap cannot be installed"
	const enter, escape = "\r", "\x1b"
	// Timers show 21 minutes once status history has arrived.
	opened := see("● live", "4 errors", imageType, "provisioning error  21m")
	underWay := see("11/28") // the first unit to finish has gained a subordinate
	cascadeOpened := see("● live", "stuck: waiting", "charm.py")
	return []picture{
		{name: "cascade.png", demo: "cascade", rows: 38, script: []step{
			cascadeOpened, press("3gjo"),
			see("▾ ▲ Vault is sealed", "certificates → vault", "identity-service → keystone", "x run action"),
		}},
		{name: "fix.gif", demo: "openstack --speed 2", rows: 24, script: []step{
			opened, film(3 * time.Second),
			press("x"), see("Which fix?"), press("j"), film(2 * time.Second),
			press(enter), see("juju add-unit"), film(5 * time.Second),
			press("y"), see("results", "3/lxd/5"), film(2 * time.Second),
			press(escape), see("11 recovered"), press("g"), film(2 * time.Second),
		}},
		{name: "fleet.png", demo: "fleet", rows: 30, script: []step{
			see("cannot reach controller edge", "SAAS → postgres: The disk is full", "in 3 models"),
			press("j"), see("─ ✗ The offered application has failed", "≥2s"),
		}},
		{name: "deploy.png", demo: "openstack", rows: 33, script: []step{opened, underWay}},
		{name: "relations.png", demo: "cascade", rows: 26, script: []step{
			cascadeOpened, press("5"), see("INTERFACE", "missing", "waits"),
		}},
		{name: "options.png", demo: "cascade", rows: 24, script: []step{
			cascadeOpened, press("3Gk"), see("x set option"), press("x"), see("Options of octavia", "<hidden>"),
		}},
		{name: "kubernetes.png", demo: "kubernetes", rows: 35, script: []step{
			see("● live", "─ ✗ The image does not exist", "stuck", "service/traefik-lb"),
		}},
		{name: "bootstrap.png", demo: "bootstrap", rows: 30, script: []step{
			see("bootstrapping", "─ ▲ The load balancer has no address"),
		}},
		{name: "logs.png", demo: "openstack", rows: 22, script: []step{
			opened, press("3G"), see(hook), press("l"), see("paused", "Last traceback", "most recent call last"),
		}},
		{name: "light.png", demo: "openstack", rows: 28, light: true, script: []step{
			opened, underWay, press("3Go"), see("▾ ✗ ", "hook-failed-install", hook),
		}},
	}
}
