package main

import (
	"image/color"
	"slices"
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
	const imageType, quota = "─ ✗ Wrong LXD image type", "─ ✗ Cloud quota exceeded"
	const hook = "─ ✗ A snap cannot be installed"
	const unfold = "\x1b[C" // the right arrow
	// Timers show 21 minutes once status history has arrived.
	opened := see("● live", "4 errors", imageType, "provisioning error  21m")
	underWay := see("11/28") // the first unit to finish has gained a subordinate
	overview := []step{
		opened, underWay,
		press("zjo" + strings.Repeat("j"+unfold, 7)), see("▸ ● 0", "vault/0", "ovn-chassis/1"), // only machine 2 is open
		press("Go"), see(quota, "nova-compute/3"),
	}
	prompt := see("╭", "juju retry-provisioning")
	return []picture{
		{name: "deploy.png", demo: "openstack", rows: 33, script: overview},
		{name: "image-type.png", demo: "openstack", rows: 32, script: []step{
			opened, underWay, press("gojj"), see("▸ ● 0", imageType),
		}},
		{name: "retry.png", demo: "openstack", rows: 33, script: slices.Concat(overview, []step{press("r"), prompt})},
		{name: "cascade.png", demo: "cascade", rows: 48, script: []step{
			see("● live", "stuck: waiting", "charm.py"), press("3gjo"),
			see("▾ ▲ Vault is sealed", "certificates → vault", "identity-service → keystone"),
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
		{name: "retry.gif", demo: "openstack --speed 2", rows: 26, script: []step{
			opened, press("z"), see("▸ ✗ 4"), film(2 * time.Second),
			press("Go"), see(quota), film(4 * time.Second),
			press("r"), prompt, film(3 * time.Second),
			press("y"), see("3 errors", "● nova-compute/3"), film(2 * time.Second),
		}},
	}
}
