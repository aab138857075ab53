package diagnose

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan"
	"jtop/model"
)

// DescribeLog joins what logs show with the problems of a status that came with them. status is nil if none did.
// A failure that both show is one problem, and one that the status shows to be over is recovered.
func DescribeLog(logs logscan.Result, status *Engine) (problems, recovered []Description) {
	if status != nil {
		logs = logs.Given(status.showsPassed, status.showsFailing)
		problems = DescribeAll(status)
	}
	var ofLogs []Description
	for _, finding := range logs.Findings {
		if d := problemShownBy(problems, finding); d != nil {
			d.join(finding)
		} else {
			ofLogs = append(ofLogs, describeFinding(finding, status))
		}
	}
	for _, lead := range logs.Leads {
		if i := slices.IndexFunc(problems, func(d Description) bool { return d.takesLead(lead) }); i >= 0 {
			problems[i].join(lead)
		}
	}
	for _, finding := range logs.Recovered {
		recovered = append(recovered, describeRecovered(finding, status))
	}
	return withOwnIDs(interleave(causesFirst(problems), ofLogs)), withOwnIDs(recovered)
}

// showsPassed reports whether the status overrules a log's last word on an entity.
func (en *Engine) showsPassed(f logscan.Failure) bool {
	meta, e := &en.snap.Meta, en.snap.Get(f.Key)
	switch {
	case !meta.Untimed && !meta.AsOf.IsZero() && f.Last.After(meta.AsOf.Add(collectionSlack)):
		return false
	case e == nil: // it has been removed
		return !f.Pasted && en.isWhole() && !f.Key.Kind.InCluster()
	case e.Condition() == model.Ready && en.Verdict(f.Key).Health == OK:
		return true
	case f.Hook == "" || f.Pasted: // a person may have pasted two moments, and want both explained
		return false
	case e.FailingHook() != "":
		return !logscan.SameHook(f.Hook, e.FailingHook())
	}
	runsAnother := e.Agent.Value == "executing" && e.Agent.Message != "" && !strings.Contains(e.Agent.Message, f.Hook)
	return e.Agent.Value == "idle" || runsAnother
}

// isWhole is true of a status from which nothing is left out.
func (en *Engine) isWhole() bool {
	return en.snap.Get(model.Key{Kind: model.Model, ID: en.snap.Meta.Name}) != nil && len(en.rule.lacks(en.graph)) == 0
}

func (en *Engine) showsFailing(f logscan.Failure) bool {
	e := en.snap.Get(f.Key)
	return e != nil && e.FailingHook() != "" && logscan.SameHook(f.Hook, e.FailingHook())
}

// problemShownBy finds the problem of the status that a finding is part of, or explains. It is nil if there is none.
func problemShownBy(problems []Description, f logscan.Finding) *Description {
	var hooks []*Description
	for i := range problems {
		d := &problems[i]
		if d.isShownBy(f) {
			return d
		}
		if d.IsFailedHook() && d.Exception == nil {
			hooks = append(hooks, d)
		}
	}
	if isNobodys := len(f.Entities) == 0 && len(f.Hooks) == 0; isNobodys && len(hooks) == 1 && hooks[0].mayEndIn(f) {
		return hooks[0]
	}
	return nil
}

// IsFailedHook is true of a problem with a hook-failed- signature.
func (d *Description) IsFailedHook() bool { return strings.HasPrefix(d.Signature, hookFailedPrefix) }

func (d *Description) involves(f logscan.Finding) bool {
	return slices.ContainsFunc(f.Entities, func(id string) bool {
		app := AppOf(id)
		return slices.Contains(d.Entities, id) || slices.Contains(d.Affected, id) || slices.Contains(d.Entities, app)
	})
}

func (d *Description) isShownBy(f logscan.Finding) bool {
	signature, involved := f.Match.Signature, d.involves(f)
	mayBeOwn := involved || len(f.Entities) == 0
	switch {
	case len(f.Hooks) > 0:
		return mayBeOwn && d.IsFailedHook() && logscan.SameHook(f.Hooks[0], d.hook) && d.agreesWith(f)
	case d.Signature == signature.ID:
		return mayBeOwn
	case !involved:
		return false
	case d.IsFailedHook() && f.Exception != nil:
		return d.mayEndIn(f)
	case f.Exception != nil && !f.Caught && !namesCause(f):
		return false // the charm has crashed, whatever else is wrong with it
	}
	return d.wantsCause() || !namesCause(f) && f.Caught
}

// agreesWith is false of a second failure of one hook, for another reason.
func (d *Description) agreesWith(f logscan.Finding) bool {
	return d.Count == 0 || f.Exception == nil || model.Mask(d.Exception.String()) == model.Mask(f.Exception.String())
}

// mayEndIn reports whether a traceback with no failed hook beside it can be that of this problem's hook.
func (d *Description) mayEndIn(f logscan.Finding) bool {
	x := f.Exception
	if x == nil || f.Match.Signature.ID == unknownError || x.Hook != "" && !logscan.SameHook(x.Hook, d.hook) {
		return false
	}
	return d.Exception == nil || f.Caught || model.Mask(d.Exception.String()) == model.Mask(x.String())
}

// wantsCause is true where the status shows only a symptom, and no log has yet explained it.
func (d *Description) wantsCause() bool {
	if d.IsFailedHook() {
		return d.Exception == nil && d.Cause == ""
	}
	return d.Cause == "" && !d.namesCause
}

// takesLead is false for a failed hook if the lead is from another, which passed.
func (d *Description) takesLead(lead logscan.Finding) bool {
	if d.IsFailedHook() {
		return d.involves(lead) && d.wantsCause() && lead.Pasted && !lead.Caught
	}
	return d.involves(lead) && (d.wantsCause() || lead.Pasted || lead.Scope.Kind == model.Pod)
}

// causesFirst moves a problem that names its cause before those of its severity that are only symptoms.
// A charm's own wording comes after a cause in the words of Kubernetes or a cloud. A root stays before what it causes.
// A wait for another application comes last, since one of the others may be its reason.
func causesFirst(problems []Description) []Description {
	roots := map[string]bool{}
	for _, d := range problems {
		roots[d.CausedBy] = true
	}
	placeOf := func(d Description) int {
		switch {
		case roots[d.ID], len(d.Links) > 0, d.namesCause && !d.Matches[0].IsCharmsWording():
			return 0
		case d.namesCause:
			return 1
		case d.Signature == relationData:
			return 3
		}
		return 2
	}
	for rest := problems; len(rest) > 0; {
		n := slices.IndexFunc(rest, func(d Description) bool { return d.Severity != rest[0].Severity })
		if n < 0 {
			n = len(rest)
		}
		slices.SortStableFunc(rest[:n], func(a, b Description) int { return placeOf(a) - placeOf(b) })
		rest = rest[n:]
	}
	return problems
}

// interleave keeps the order within each list. A problem of the logs goes before those of the status that it outranks.
func interleave(ofStatus, ofLogs []Description) (all []Description) {
	for len(ofStatus) > 0 && len(ofLogs) > 0 {
		if ofLogs[0].outranks(&ofStatus[0]) {
			all, ofLogs = append(all, ofLogs[0]), ofLogs[1:]
		} else {
			all, ofStatus = append(all, ofStatus[0]), ofStatus[1:]
		}
	}
	return slices.Concat(all, ofStatus, ofLogs)
}

// outranks goes by severity, and then puts a cause that is named before what is only called stuck or failed.
func (d *Description) outranks(other *Description) bool {
	if d.standing() != other.standing() {
		return d.standing() > other.standing()
	}
	return d.namesCause && other.wantsCause()
}

// standing is twice the severity, but for an error of a command or a test that nothing explains. Beside a status, that
// is often only the end of a wait for what the status shows.
func (d *Description) standing() int {
	switch {
	case d.Signature != unknownError || len(d.Entities) > 0:
		return 2 * int(d.Severity)
	case d.Exception != nil:
		return 2*int(Hint) - 1
	}
	return 2*int(Hint) + 1
}

// withOwnIDs tells apart the problems that differ only in their exceptions.
func withOwnIDs(problems []Description) []Description {
	taken := map[string]bool{}
	for i := range problems {
		d := &problems[i]
		for taken[d.ID] {
			d.ID = (&Problem{id: problemID{d.ID, model.Mask(d.Exception.String())}}).ID()
		}
		taken[d.ID] = true
	}
	return problems
}
