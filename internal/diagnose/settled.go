package diagnose

import "jtop/model"

// Obstacle is one reason why a model is not settled.
type Obstacle struct {
	// Key is zero for a reason that is not one entity's.
	Key    model.Key
	Reason string
	Age    Age
}

// Settled reports whether the settled rule holds at this instant. It does not ask whether the data is live.
func (en *Engine) Settled() bool { return en.ObstacleCount() == 0 }

// Fails reports whether an entity or one of its relations is in error, and the Goal does not leave that out.
func (en *Engine) Fails(key model.Key) bool {
	n := en.graph.nodes[key]
	return n != nil && en.rule.fails(n)
}

// ObstacleCount is the number of reasons why the model is not settled.
func (en *Engine) ObstacleCount() int { return len(en.rule.lacks(en.graph)) + en.rule.unsettled.Len() }

// Obstacles lists the first reasons, up to limit, why the model is not settled.
func (en *Engine) Obstacles(limit int) []Obstacle {
	var obstacles []Obstacle
	for _, reason := range en.rule.lacks(en.graph) {
		obstacles = append(obstacles, Obstacle{Reason: reason})
	}
	en.rule.unsettled.Scan(func(key model.Key) bool {
		obstacles = append(obstacles, Obstacle{key, en.obstacleReason(en.graph.nodes[key]), en.Age(key)})
		return len(obstacles) < limit
	})
	return obstacles[:min(limit, len(obstacles))]
}

func (en *Engine) obstacleReason(n *node) string {
	if !en.rule.blocksSettling(n) {
		return describeRelations(en.rule.wantedRelations(n))
	}
	e := n.entity
	reason := describeStatus(n)
	if e.Kind == model.Application && !e.Dying && !n.finding.inProblem() {
		reason = describeScale(en.Units(e.ID).Total, e.Scale)
	}
	if note := en.Note(e.Key); note != "" {
		reason += " (" + note + ")"
	}
	if en.outdated(e.Kind) {
		reason += " (as last seen: the Kubernetes data is stale)"
	}
	return reason
}

// describeStatus words an entity's own status as its row does.
func describeStatus(n *node) string {
	word := stateWord(n)
	if n.entity.Dying && n.entity.State().Value != "dying" {
		word += ", dying"
	}
	return withMessage(word, ownMessage(n.entity))
}

func withMessage(text, message string) string {
	if message == "" {
		return text
	}
	return text + ": " + message
}
