package fleetview

import (
	"jtop/internal/diagnose"
	"jtop/internal/monitor/fleet"
)

// News tells which verdicts bring a new problem. The zero value is ready.
type News struct {
	// known has the severity of each problem, by ID, of each model that has been read.
	known map[string]map[string]diagnose.Severity
	// down has the controllers that had an outage.
	down map[string]bool
}

// In reports whether a problem has begun or grown worse in a model other than one, or a controller has been lost.
// What was wrong at a model's first reading is no news.
func (n *News) In(v *fleet.Verdict, except string) (news bool) {
	known := make(map[string]map[string]diagnose.Severity, len(v.Models))
	down := map[string]bool{}
	for i := range v.Models {
		m := &v.Models[i]
		before, wasRead := n.known[m.Name]
		if m.Outage != nil {
			down[m.Controller] = true
			news = news || wasRead && !n.down[m.Controller]
		}
		switch {
		case m.IsCurrent():
			known[m.Name] = severities(m)
			news = news || wasRead && m.Name != except && isWorse(known[m.Name], before)
		case wasRead:
			known[m.Name] = before
		}
	}
	n.known, n.down = known, down
	return news
}

func severities(m *fleet.Model) map[string]diagnose.Severity {
	if len(m.Problems) == 0 {
		return nil
	}
	byID := make(map[string]diagnose.Severity, len(m.Problems))
	for i := range m.Problems {
		byID[m.Problems[i].ID] = m.Problems[i].Severity
	}
	return byID
}

func isWorse(now, before map[string]diagnose.Severity) bool {
	for id, severity := range now {
		if severity > max(before[id], diagnose.Hint) {
			return true
		}
	}
	return false
}
