package diagnose

import "jtop/model"

// Lacks lists the endpoints with no relation that an entity's own problem says it needs one on. A Mention is Certain
// only if the message calls the relation missing, and does not merely wait for what would come over it.
func (en *Engine) Lacks(key model.Key) []Mention {
	root, problem := en.rootOf(key)
	if root == nil || root.entity.Key != key || !isCharmsMessage(root) {
		return nil
	}
	signature := problem.Signature()
	app := applicationNamed(en.snap, root.entity.App)
	named := aboutMessage(en.snap, app, root.finding.match.Line, signature).endpoints
	unrelated := filter(named, func(m Mention) bool { return m.App == "" })
	switch signature {
	case missingRelation:
		return unrelated
	case lacksCertificates, objectStorage:
		if len(unrelated) < len(named) { // it may come over the one that is there
			return nil
		}
	case relationData:
	default:
		return nil
	}
	for i := range unrelated {
		unrelated[i].Certain = false
	}
	return unrelated
}
