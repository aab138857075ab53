package diagnose

import (
	"cmp"
	"fmt"
	"strconv"
	"time"
)

// lostTogether counts, in words, the hosts whose agents were lost within minutes of each other.
// It returns "" unless they are many: five, or three that are at least half of allHosts.
func lostTogether(p *Problem, g *graph, allHosts int) string {
	const (
		window      = 4 * time.Minute // Juju takes up to three minutes to notice each
		few, many   = 3, 5
		mostVisited = 100
	)
	if p.id.signature != agentLost || p.Len() < few {
		return ""
	}
	newest, _ := p.byAge.Max()
	hosts, visited := map[*node]bool{}, 0
	p.byAge.Reverse(func(n *node) bool {
		visited++
		if visited > mostVisited || newest.finding.start.Sub(n.finding.start) > window {
			return false
		}
		hosts[cmp.Or(g.hostOf(n.entity), n)] = true
		return true
	})
	halfOfAll := len(hosts) >= few && 2*len(hosts) >= allHosts
	switch {
	case len(hosts) < many && !halfOfAll:
		return ""
	case visited > mostVisited:
		return fmt.Sprintf("at least %d", len(hosts))
	}
	return strconv.Itoa(len(hosts))
}
