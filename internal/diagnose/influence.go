package diagnose

import (
	"cmp"
	"slices"
)

// Link says why an application is affected by a problem.
type Link struct {
	// From is the application that is held up, and To the next application or SAAS towards the root.
	From, To string
	// Endpoint is From's.
	Endpoint string
	// Certain is true if From's message names the relation. Otherwise the link is only likely.
	Certain bool
}

// influence is the part that a problem plays in cascades.
type influence struct {
	links []Link
	// causedBy is the likely root of a failed hook.
	causedBy problemID
	// behindHooks counts the failed hooks that it likely causes, and the applications that those hold up.
	behindHooks int
}

func (i influence) equal(o influence) bool {
	return i.causedBy == o.causedBy && i.behindHooks == o.behindHooks && slices.Equal(i.links, o.links)
}

// causesOfHooks maps the problem of each failed hook to the root at the end of its chain of likely causes.
// It leaves out one that reaches several roots, or whose chain is a circle.
func (t *tracer) causesOfHooks() map[problemID]problemID {
	reached := map[problemID][]problemID{}
	for _, w := range filter(t.waits, (*wait).isHook) {
		for _, p := range t.paths[w] {
			if !slices.Contains(reached[w.hook], p.problem) {
				reached[w.hook] = append(reached[w.hook], p.problem)
			}
		}
	}
	causes := map[problemID]problemID{}
	for hook := range reached {
		root, seen := hook, map[problemID]bool{}
		for len(reached[root]) == 1 && !seen[root] {
			seen[root] = true
			root = reached[root][0]
		}
		if root != hook && !seen[root] {
			causes[hook] = root
		}
	}
	return causes
}

func (t *tracer) influences(causes map[problemID]problemID) map[problemID]influence {
	var folds []path
	for _, w := range t.waits {
		if !w.isHook() && len(t.paths[w]) == 1 {
			folds = append(folds, t.paths[w][0])
		}
	}
	slices.SortStableFunc(folds, func(a, b path) int { return cmp.Compare(a.length, b.length) })
	type member struct {
		problem problemID
		app     string
	}
	all, linked := map[problemID]influence{}, map[member]bool{}
	for _, f := range folds {
		if m := (member{f.problem, f.link.From}); !linked[m] {
			linked[m] = true
			root := all[f.problem]
			root.links = append(root.links, f.link)
			all[f.problem] = root
		}
	}
	for hookID, rootID := range causes {
		hook, root := all[hookID], all[rootID]
		hook.causedBy = rootID
		root.behindHooks += 1 + len(hook.links)
		all[hookID], all[rootID] = hook, root
	}
	return all
}

// Links says why each application that the problem holds up is affected: one link for each, nearest the root first.
// The result must not be modified.
func (p *Problem) Links() []Link { return p.set.influences[p.id].links }

// HeldUpApplications counts the applications that are folded into the problem.
func (p *Problem) HeldUpApplications() int { return len(p.Links()) }

// CausedBy is the likely root of a failed hook, or nil. It has no CausedBy itself.
func (p *Problem) CausedBy() *Problem { return p.set.lasting(p.set.influences[p.id].causedBy) }

// Candidates lists, in the order of problems, the roots that the problem's first entity may be waiting for, if it
// reaches more than one. It lists eight at most.
func (p *Problem) Candidates() []*Problem {
	first, lasts := p.roots.Min()
	if !lasts {
		return nil
	}
	return p.set.candidatesOf(first)
}

func (s *problemSet) candidatesOf(n *node) []*Problem {
	if n.wait == nil {
		return nil
	}
	var candidates []*Problem
	for _, id := range n.wait.outcome.candidates {
		if root := s.lasting(id); root != nil && root != n.problem {
			candidates = append(candidates, root)
		}
	}
	slices.SortFunc(candidates, func(a, b *Problem) int { return a.rank.Compare(b.rank) })
	return candidates
}

// setInfluences returns the problems whose part has changed.
func (s *problemSet) setInfluences(next map[problemID]influence) []*Problem {
	var changed []*Problem
	for _, influences := range []map[problemID]influence{s.influences, next} {
		for id := range influences {
			if p := s.byID[id]; p != nil && !s.influences[id].equal(next[id]) {
				s.touch(p)
				changed = append(changed, p)
			}
		}
	}
	s.influences = next
	return changed
}
