package evidence

import (
	"slices"
	"strings"
	"time"

	"jtop/internal/juju"
	"jtop/model"
)

// application is what is known of one application's charm and options.
type application struct {
	name string
	// charm is nil while the application has no charm URL.
	charm *charm
	// troubles counts its units that are in trouble, and itself.
	troubles int
	// started says that a unit has run since the charm was set, so the controller has downloaded that.
	started bool
	// unrelated says that its charm has an endpoint with no relation.
	unrelated bool
	// shown is the metadata that the feed has.
	shown *juju.CharmInfo

	sources juju.OptionSources
	// sourcesStale is set when the options may have changed since they were read.
	sourcesStale bool
	sourceReads  attempts
	// reconfigured is set from when jtop has changed the application until its options have been read.
	reconfigured bool
}

// charm is one URL's metadata.
type charm struct {
	url string
	// users counts its applications.
	users int
	// info is nil until it has been read.
	info  *juju.CharmInfo
	reads attempts
}

// attempts is how the calls for one piece of evidence have gone.
type attempts struct {
	// made counts all of them, and failed those that have failed in a row.
	made, failed int
	notBefore    time.Time
	// over is set when there are to be no more.
	over bool
}

// note counts a call, and sets the rest before the next.
func (a *attempts) note(err error, rest time.Duration) {
	a.made++
	a.notBefore = time.Now().Add(rest)
	switch {
	case err == nil:
		a.failed = 0
	case juju.InMaintenance(err): // it ends, but can outlast any number of calls
	default:
		a.failed++
		a.over = !isTransient(err) || a.failed == maxRequests
	}
}

// start notes that a unit runs, and reports whether a charm that was read too early should be read again now.
func (a *application) start() bool {
	if a.started {
		return false
	}
	a.started = true
	if a.charm == nil || a.charm.reads.over {
		return false
	}
	a.charm.reads.notBefore = time.Time{}
	return true
}

// seeksPartner reports whether a relation that is missing may be why it is in trouble.
func (a *application) seeksPartner() bool { return a.troubles > 0 && a.unrelated }

func (a *application) isOfInterest() bool { return a.troubles > 0 || a.reconfigured }

func (a *application) wantsSources() bool {
	hasOptions := a.charm.info != nil && len(a.charm.info.Options) > 0
	mayAsk := a.isOfInterest() && !a.sourceReads.over
	return hasOptions && mayAsk && a.sourcesStale
}

// troubleOf is "" for a unit or an application that its charm cannot explain. Otherwise it changes whenever an option
// may have: with the message, and when the charm is told of new options.
func troubleOf(e *model.Entity) string {
	if e == nil || e.Derived || !hasAgent(e) {
		return ""
	}
	status := e.Timer.Held
	if e.Condition() == model.Blocked || e.Condition() == model.Failed {
		status = e.State()
	} else if status.Value == "" && e.Workload.Value == "waiting" {
		status = e.Workload
	}
	if status.Value == "" {
		return ""
	}
	trouble := status.Value + " " + model.Mask(status.Message)
	if e.FailingHook() == "" && strings.HasPrefix(e.Agent.Message, "running config-changed hook") {
		trouble += " (configuring)"
	}
	return trouble
}

// hasAgent is false for a unit that waits for its machine or pod, whose status is Juju's and not the charm's.
func hasAgent(e *model.Entity) bool { return e.Agent.Value != "allocating" }

// hasUnrelatedEndpoint leaves out peers, and the endpoint that every charm provides.
func hasUnrelatedEndpoint(app *model.Entity) bool {
	if app == nil || app.CharmFacts == nil {
		return false
	}
	return slices.ContainsFunc(app.CharmFacts.Endpoints, func(e model.CharmEndpoint) bool {
		isImplicit := e.Name == "juju-info" && e.Role == model.Provider
		if isImplicit || e.Role == model.Peer {
			return false
		}
		return !slices.ContainsFunc(app.Relations, func(r model.Relation) bool { return r.Endpoint == e.Name })
	})
}
