package fleet

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

const (
	// shortestPause lets the models that change or tick together share a verdict.
	shortestPause = 50 * time.Millisecond
	// manyModels is the size at which a fleet is read several times a second. A verdict on each reading, with the
	// frame that it brings, would then cost more than the readings do.
	manyModels = 50
	// largePeriod is the time between such a fleet's verdicts. A frame keeps the screen's ticker awake for half a second.
	largePeriod = 3 * time.Second
)

// keepPublishing makes a verdict after each change, once a pause has let other changes join in.
func (f *Fleet) keepPublishing() {
	var took time.Duration
	for {
		select {
		case <-f.changed:
		case <-time.After(time.Second): // with no model, only an outage's age moves
		case <-f.running.Done():
			return
		}
		select {
		case <-time.After(pauseAfter(f.Verdict(), took)):
		case <-f.running.Done():
			return
		}
		select {
		case <-f.changed:
		default:
		}
		began := time.Now()
		f.publish()
		took = time.Since(began)
	}
}

// pauseAfter is longer where verdicts are costly. A large fleet that has been read waits for a tick of its monitors.
func pauseAfter(last *Verdict, took time.Duration) time.Duration {
	if last.Complete && len(last.Models) >= manyModels {
		lastTick := time.Now().Add(-shortestPause).Truncate(largePeriod)
		return time.Until(lastTick.Add(largePeriod + shortestPause))
	}
	return min(max(shortestPause, 9*took), time.Second)
}

func (f *Fleet) publish() *Verdict {
	f.publishing.Lock()
	defer f.publishing.Unlock()
	v := &Verdict{Complete: true, At: time.Now(), replaced: make(chan struct{})}
	if f.options.Now != nil {
		v.At = f.options.Now()
	}
	controllers := f.copyControllers()
	count := 0
	for _, c := range controllers {
		count += len(c.members) + 1
	}
	v.Models = make([]Model, 0, count)
	for _, c := range controllers {
		v.add(c)
	}
	if v.Complete && len(v.Models) == 0 {
		v.NoMatch = f.directory.NoMatch()
	}
	v.Shared = findShared(v.Models)
	f.followOffers(v)
	slices.SortStableFunc(v.Models, worstFirst)
	if old := f.latest.Swap(v); old != nil {
		close(old.replaced)
	}
	return v
}

// copyControllers returns them in order of name, for use without the lock.
func (f *Fleet) copyControllers() []controller {
	f.mu.Lock()
	defer f.mu.Unlock()
	var copies []controller
	for _, name := range slices.Sorted(maps.Keys(f.controllers)) {
		c := *f.controllers[name]
		c.members = maps.Clone(c.members)
		copies = append(copies, c)
	}
	return copies
}

// add adds a controller's models, in order of name.
func (v *Verdict) add(c controller) {
	name := model.Clean(c.Controller)
	v.Controllers = append(v.Controllers, name)
	unasked := !c.Asked && !c.Removed
	if unasked {
		v.Awaited = append(v.Awaited, name)
	}
	from := len(v.Models)
	for _, member := range slices.Sorted(maps.Keys(c.members)) {
		v.Models = append(v.Models, c.members[member].sumUp())
	}
	if c.hidesModels() {
		v.Models = append(v.Models, Model{Name: name + ":*", Controller: name, Unknown: true})
	}
	models := v.Models[from:]
	if c.Trouble != nil {
		v.Outages = append(v.Outages, newOutage(name, *c.Trouble, models))
	}
	if unasked || slices.ContainsFunc(models, isAwaited) {
		v.Complete = false
	}
}

func isAwaited(m Model) bool { return m.Reading == Unread && m.Trouble == "" }

// hidesModels reports whether the controller needs a row of its own, because no model's would show what is unknown.
func (c *controller) hidesModels() bool {
	if c.Trouble != nil && c.Trouble.Kind == Unlisted {
		return true
	}
	return len(c.members) == 0 && (c.Trouble != nil || !c.Asked)
}

// newOutage also marks the models that it keeps from being read.
func newOutage(controller string, trouble Trouble, models []Model) *Outage {
	trouble.Reason, trouble.Next = model.Clean(trouble.Reason), model.Clean(trouble.Next)
	outage := &Outage{
		Trouble: trouble, Controller: controller, Title: outageTitle(trouble.Kind, controller),
		Age: diagnose.Age{Duration: time.Since(trouble.Since), AtLeast: true, Known: true},
	}
	for i := range models {
		m := &models[i]
		if m.Reading == Gone || trouble.Kind == Unlisted && !m.Unknown {
			continue
		}
		if m.IsCurrent() { // its own link has yet to hear of it
			m.Reading = Stale
		}
		m.Outage, m.Trouble = outage, trouble.Reason
		outage.Models = append(outage.Models, m.Name)
	}
	return outage
}

func worstFirst(a, b Model) int {
	return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(b.unready(), a.unready()))
}

func (m *Model) unready() int { return m.Units.Total - m.Units.OK }

// rank is higher for worse.
func (m *Model) rank() int {
	const well, busy, awaited, stuck, blocked, unreadable, failed = 0, 1, 2, 3, 4, 5, 6
	switch {
	case m.Health == diagnose.Failed && m.IsCurrent():
		return failed
	case m.Trouble != "" && !m.IsCurrent():
		return unreadable
	case m.Health == diagnose.Blocked:
		return blocked
	case m.Health == diagnose.Stuck:
		return stuck
	case m.Reading != Current:
		return awaited
	case m.Health == diagnose.Progress:
		return busy
	}
	return well
}
