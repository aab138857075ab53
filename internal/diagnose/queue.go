package diagnose

// queue holds the nodes that must be judged again, each at most once.
type queue struct{ nodes []*node }

// add ignores nil, which stands for an entity that is not in the model.
func (q *queue) add(n *node) {
	if n != nil && !n.queued {
		n.queued = true
		q.nodes = append(q.nodes, n)
	}
}

// drain visits every node, including those that visit adds.
func (q *queue) drain(visit func(*node)) {
	for i := 0; i < len(q.nodes); i++ {
		q.nodes[i].queued = false
		visit(q.nodes[i])
	}
	q.nodes = nil
}
