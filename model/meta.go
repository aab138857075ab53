package model

import (
	"time"

	"jtop/internal/clock"
)

// Origin is where a snapshot's data comes from.
type Origin string

// The origins.
const (
	FromController Origin = "controller"
	FromCLI        Origin = "cli"
	FromCluster    Origin = "cluster"
	FromFile       Origin = "file"
	FromRecording  Origin = "recording"
)

// LinkState says how far a source's data can be trusted.
type LinkState string

// The link states. The zero value means that there is no such source, as for a saved file.
const (
	// Connecting has brought no data yet.
	Connecting LinkState = "connecting"
	// Bootstrapping waits for a controller that has no API yet.
	Bootstrapping LinkState = "bootstrapping"
	Live          LinkState = "live"
	// Stale keeps the last picture while the source is redialled, if NextAttempt is set.
	Stale LinkState = "stale"
	// Gone keeps the last picture of a model or namespace that has been removed.
	Gone LinkState = "gone"
)

// Link is the state of the connection to a source. Its times are on Meta's Clock.
type Link struct {
	State LinkState
	// Reason says why the link is not live.
	Reason string
	// Since is when a stale or gone link was last known to be current. Stopped, if set, is when it was given up,
	// a few seconds later: timers stop there, so that they do not jump back.
	Since, Stopped time.Time
	NextAttempt    time.Time
	// Polled is when the last full status that has been applied was requested.
	Polled time.Time
}

// Step is one stage of a bootstrap.
type Step struct {
	Name   string
	Detail string
	// Started is zero until the step is reached, and Finished until it is done.
	Started, Finished time.Time
	// Subject is the entity that the step waits for, if it exists yet.
	Subject Key
}

// Playback is the position of a recording that is being played; Meta.AsOf is the present in it.
type Playback struct {
	Start, End time.Time
	Speed      float64
	Paused     bool
}

// NoStatus is the status of a unit that only a log names.
const NoStatus = "no status"

// Meta describes a snapshot as a whole.
type Meta struct {
	// Controller, Owner and Name make up the model's full name. Any of them may be unknown.
	Controller, Owner, Name string
	// Type is "iaas" or "caas". Cloud includes the region, as in "maas/default".
	Type, Cloud, Version string
	// Namespace is the model's Kubernetes namespace, and Context the kubeconfig context that the user named.
	Namespace, Context string
	Access             ClusterAccess

	Origin Origin
	// File is the name of the saved status or recording.
	File      string
	Simulated bool

	// Link is the main source's. Cluster is that of the Kubernetes cluster, if one is watched, even as the main source.
	Link, Cluster Link
	// Notices are standing remarks on what jtop cannot see, read or write.
	Notices []string
	// Unreadable counts the entities that the last full status held but that could not be read.
	Unreadable int
	// ActionsOff says why no action may be taken, apart from the state of the link. It is empty if they may.
	ActionsOff string

	// Skew is the controller's clock less ours.
	Skew time.Duration
	// AsOf, if set, is the present: time stands still in saved data.
	AsOf time.Time
	// Untimed marks a source with no times at all, such as a table.
	Untimed bool
	// NoStatus marks a bundle's model whose units are only those that its logs name.
	NoStatus bool

	// Steps is set while a bootstrap is watched.
	Steps    []Step
	Playback Playback
}

// FullName is the model as the juju command's -m takes it: "controller:owner/name", less what is unknown.
func (m *Meta) FullName() string {
	name := m.Name
	if m.Owner != "" && name != "" {
		name = m.Owner + "/" + name
	}
	if m.Controller != "" && name != "" {
		name = m.Controller + ":" + name
	}
	return name
}

// NamespaceOnly reports whether the data is that of a Kubernetes namespace with no Juju model, live or recorded.
func (m *Meta) NamespaceOnly() bool {
	return m.Origin == FromCluster || m.Origin == FromRecording && m.Namespace != "" && m.Controller == "" && m.Name == ""
}

// Clock turns our time into the snapshot's: the controller's, or the fixed time of saved data.
func (m *Meta) Clock(local time.Time) time.Time {
	if !m.AsOf.IsZero() {
		return m.AsOf
	}
	return local.Round(0).Add(m.Skew)
}

// KnownUntil is the time, no later than now on the Clock, up to which entities of a kind are known.
// Timers stop there: nobody knows that a failure has lasted through a stale link.
func (m *Meta) KnownUntil(kind Kind, now time.Time) time.Time {
	link := &m.Link
	if kind.InCluster() {
		link = &m.Cluster
	}
	if link.State == Stale || link.State == Gone {
		return notAfter(clock.Later(link.Since, link.Stopped), now)
	}
	return now
}

func (m Meta) cleaned() Meta {
	for _, text := range [...]*string{
		&m.Controller, &m.Owner, &m.Name, &m.Type, &m.Cloud, &m.Version, &m.Namespace, &m.Context, &m.File,
		&m.Link.Reason, &m.Cluster.Reason, &m.ActionsOff,
	} {
		*text = Clean(*text)
	}
	m.Access = m.Access.cleaned()
	m.Notices = cleanEach(m.Notices, Clean)
	m.Steps = cleanEach(m.Steps, func(s Step) Step {
		return Step{Clean(s.Name), Clean(s.Detail), s.Started, s.Finished, s.Subject.clean()}
	})
	return m
}
