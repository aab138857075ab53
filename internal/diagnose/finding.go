package diagnose

import (
	"strings"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// The ids of the signatures that the rules here refer to.
const (
	agentLost         = "agent-lost"
	blockedConfig     = "blocked-config"
	clusterForming    = "stuck-cluster-forming"
	missingRelation   = "blocked-missing-relation"
	missingResource   = "blocked-missing-resource"
	needsAction       = "blocked-needs-action"
	needsTrust        = "blocked-needs-trust"
	relationData      = "stuck-relation-data"
	relationConflict  = "relation-conflict"
	badRelationData   = "relation-data-invalid"
	lacksCertificates = "tls-certificates"
	objectStorage     = "object-storage"
	jujuSecret        = "juju-secret"
	stepFailed        = "charm-step-failed"
	workloadUnhealthy = "workload-unhealthy"
	charmException    = "charm-exception"
	stuckHook         = "stuck-hook"
	pvcUnbound        = "k8s-pvc-unbound"
	relationDown      = "relation-down"
	unknownError      = "unknown-error"
	unknownBlocked    = "unknown-blocked"
	unknownStuck      = "unknown-stuck"

	hookFailedPrefix = "hook-failed-"
)

// finding is the conclusion about one entity.
type finding struct {
	health Health
	// problem is zero unless the entity is in one.
	problem problemID
	match   catalog.Match
	// known is false where the match is only a fallback.
	known bool
	// perApp is true where the catalogue keeps the problems of different applications apart.
	perApp bool
	// follows is the entity whose trouble this one's merely follows; zero for a root cause.
	follows model.Key
	// folded is set in a cascade. follows is then the next application towards the root, by link, or a support's unit.
	folded bool
	link   Link
	// evidenceSource is the pod, claim, service or storage in which the match was found, if not in the entity itself.
	evidenceSource model.Key
	start          time.Time
	atLeast        bool
	// due is when the entity will be stuck if nothing happens.
	due time.Time
}

func (f finding) inProblem() bool { return f.problem != problemID{} }

func (f finding) isRootCause() bool { return f.inProblem() && f.follows.IsZero() }

func (f finding) isFailedHook() bool {
	return f.isRootCause() && strings.HasPrefix(f.problem.signature, hookFailedPrefix)
}

// isSymptom is true of a finding that says that something is wrong but not what.
func (f finding) isSymptom() bool {
	onlyDown := f.problem.signature == agentLost || f.problem.signature == workloadUnhealthy
	return f.isUnexplained() || onlyDown || f.match.Signature.NeedsTime()
}

// isUnexplained is true of a message that fits no signature, or only says which step failed.
func (f finding) isUnexplained() bool { return !f.known || f.problem.signature == stepFailed }

func (f finding) same(o finding) bool {
	sameProblem := f.problem == o.problem && f.follows == o.follows && f.link == o.link
	sameEvidence := f.match.Line == o.match.Line && f.evidenceSource == o.evidenceSource
	sameAge := f.start.Equal(o.start) && f.atLeast == o.atLeast
	sameVerdict := f.health == o.health && sameProblem
	return sameVerdict && sameEvidence && sameAge
}

// following puts an entity into the problem of another, its cause. It keeps its own health and clock.
func (f finding) following(cause *node, ofCause finding) finding {
	follows := ofCause.follows
	if follows.IsZero() || ofCause.folded {
		follows = cause.entity.Key
	}
	return finding{
		health: f.health, problem: ofCause.problem, follows: follows, folded: ofCause.folded,
		start: f.start, atLeast: f.atLeast, due: f.due,
	}
}
