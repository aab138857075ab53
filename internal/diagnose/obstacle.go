package diagnose

import (
	"slices"

	"jtop/model"
)

// IsObstacle reports whether an entity keeps the model from being settled.
func (en *Engine) IsObstacle(key model.Key) bool {
	_, found := en.rule.unsettled.Get(key)
	return found
}

// EntityObstacleCount is ObstacleCount less the reasons that are no one entity's, such as having no units.
func (en *Engine) EntityObstacleCount() int { return en.rule.unsettled.Len() }

// IsBlockedUnit reports whether a unit is blocked, and the Goal neither accepts that nor leaves it out.
func (en *Engine) IsBlockedUnit(key model.Key) bool {
	n := en.graph.nodes[key]
	if n == nil || key.Kind != model.Unit || n.ignored {
		return false
	}
	return n.finding.health == Blocked && !slices.Contains(en.Goal.AllowBlocked, n.entity.App)
}
