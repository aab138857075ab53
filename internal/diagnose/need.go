package diagnose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"jtop/model"
)

// need is what a dependent waits for: the relations along which to look for its root.
type need struct {
	ends []end
	// named is false if the message points to no relation, so that ends holds them all.
	named bool
	// key is equal for equal needs of one application.
	key string
}

func namedNeed(ends []end) *need {
	ends = filter(ends, end.leadsAway)
	if len(ends) == 0 {
		return nil
	}
	var key strings.Builder
	for _, e := range ends {
		fmt.Fprintln(&key, e.Endpoint, e.App, e.Certain)
	}
	return &need{ends: ends, named: true, key: key.String()}
}

// anyNeed leaves out the add-ons of a principal: a blocked nrpe is no reason for its principal to wait.
func (v *vocabulary) anyNeed(subordinate bool) *need {
	ends := filter(v.ends, func(e end) bool {
		return e.leadsAway() && (subordinate || !slices.Contains(observerEndpoints, phrase(e.Endpoint)))
	})
	if len(ends) == 0 {
		return nil
	}
	return &need{ends: ends}
}

var (
	// missingList finds the names that a message lists as missing relations.
	missingList = anyOf(`missing (?:required )?(?:relation|integration)s?(?:\(s\))?:(.+?)(?:incomplete|[;.]|$)`,
		`'([\w-]+)' missing`, `\(([\w-]+)\) integration missing`, `^missing (\[.+\])`)
	saysLacking = anyOf(`incomplete|waiting|unavailable|unreachable|\bmissing$|no quorum|not have quorum`,
		`not (?:yet )?(?:ready|available|reachable|present|received|added)`,
		`\b(?:empty|missing|no)\b.*\b(?:data|info|endpoints)\b`,
		`(?:n.t|not|unable to|failed to) (?:access|reach|verify \S+ relation)`)
	saysNoConnection = anyOf(`(?:n.t|not|unable to|failed to|error) connect`,
		`connection (?:\w+ )?(?:refused|failed|error|lost|timed out)|lost connection`)
	saysIncomplete = anyOf(`incomplete (?:relation|integration)`, `(?:'|relation|integration) incomplete`)
	saysOwnSetting = anyOf(`\binvalid\b|\bconfig(?:uration)? (?:option|value|item)|juju config`,
		`(?:not |un)supported|too many|only one|localhost|127\.0\.0\.1`)
	saysOwnUnits = anyOf(`\b(?:leader|leadership|peers?|members?|units|consensus|clustered|clustering|departing)\b`)
)

func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile("(?i)" + strings.Join(patterns, "|"))
}

// complaint is the status of a blocked or waiting charm.
type complaint struct {
	model.Status
	// signature is what it would match once overdue, or "".
	signature string
}

// forOperator are the signatures of what only a person can mend.
var forOperator = []string{
	needsAction, needsTrust, missingResource, relationConflict, badRelationData, "charm-refresh", "disk-full",
	"host-unsuitable", "install-failed",
}

// isOwn is true of what no other application can cure.
func (c complaint) isOwn() bool {
	return slices.Contains(forOperator, c.signature) || saysOwnSetting.MatchString(c.Message)
}

// wantsService is true of data that has not come, and of a connection that fails.
func (c complaint) wantsService() bool {
	awaitsDelivery := c.Value == "waiting" && (c.signature == lacksCertificates || c.signature == objectStorage)
	return c.signature == relationData || awaitsDelivery || saysNoConnection.MatchString(c.Message)
}

func (c complaint) isAboutOwnUnits() bool {
	ownUnits := c.signature == clusterForming || saysOwnUnits.MatchString(c.Message)
	return ownUnits && !relationWord.MatchString(c.Message)
}

// needOf returns nil if the trouble is the application's own.
func (v *vocabulary) needOf(c complaint, subordinate bool) *need {
	if c.isOwn() || v.lacksListedRelation(c.Message) {
		return nil
	}
	r := v.read(c.Message)
	if named := namedNeed(r.ends); named != nil {
		return c.narrow(named)
	}
	if c.mayWantAnything(r) {
		return v.anyNeed(subordinate)
	}
	return nil
}

// narrow keeps, of the relations that a complaint names, those that it waits for. To name one is not enough:
// "Remove the db relation and retry" does not wait for db.
func (c complaint) narrow(named *need) *need {
	if c.isAboutOwnUnits() {
		named = namedNeed(filter(named.ends, end.mayHoldUpCluster))
	}
	switch {
	case c.signature == missingRelation: // one that is "missing" and exists has only not delivered
		return ifCertain(named)
	case c.wantsService():
		return named
	case c.Value == "waiting" && c.signature != "":
		return ifCertain(named)
	case c.Value == "waiting", c.signature != blockedConfig && saysLacking.MatchString(c.Message):
		return named
	}
	return nil
}

// mayHoldUpCluster leaves out clients: "waiting for peers to join the cluster" does not wait for those of an endpoint
// called cluster. It keeps one whose charm bears the endpoint's name, as when ceph-mon waits for its OSDs.
func (e end) mayHoldUpCluster() bool {
	namesCharm := strings.HasSuffix(e.charm, phrase(e.Endpoint))
	return e.Certain && (e.side != model.Provider || namesCharm)
}

// mayWantAnything reports whether a complaint that names no relation may be about any of them.
func (c complaint) mayWantAnything(r reading) bool {
	switch {
	case len(r.ends) > 0, c.signature == missingRelation: // it names a peer, or an endpoint with no relation
		return false
	case saysIncomplete.MatchString(c.Message): // only a relation that exists can be incomplete
		return true
	case r.itself, r.stranger, c.isAboutOwnUnits():
		return false
	}
	return c.wantsService() || c.Value == "waiting" && c.signature == ""
}

func ifCertain(n *need) *need {
	if n == nil || !n.ends[0].Certain {
		return nil
	}
	return n
}

// namesOnlyRelated reports whether a message names relations, and all of them exist.
func (v *vocabulary) namesOnlyRelated(message string) bool {
	ends := v.read(message).ends
	isUnrelated := func(e end) bool { return e.App == "" }
	if slices.ContainsFunc(ends, isUnrelated) || v.lacksListedRelation(message) {
		return false
	}
	return ifCertain(namedNeed(ends)) != nil
}

// lacksListedRelation is true of "Missing relations: database, messaging" unless both are related.
func (v *vocabulary) lacksListedRelation(message string) bool {
	for _, match := range missingList.FindAllStringSubmatch(message, -1) {
		for name := range strings.SplitSeq(strings.Join(match[1:], ""), ",") {
			if strings.TrimSpace(name) != "" && ifCertain(namedNeed(v.read("missing "+name).ends)) == nil {
				return true
			}
		}
	}
	return false
}

// needOfHook says where the cause of a failed hook may lie: across its relation, or in what its exception names.
func (v *vocabulary) needOfHook(unit *model.Entity) *need {
	if n := namedNeed(failedRelations(v.ends, unit)); n != nil || unit.Exception == nil {
		return n
	}
	return ifCertain(namedNeed(v.read(unit.Exception.Message).ends))
}
