package kube

import "jtop/model"

// replicaSet makes the pods of a Deployment, such as Juju's modeloperator.
type replicaSet struct {
	bare
	Spec struct {
		Replicas *int `json:"replicas"`
	} `json:"spec"`
	Status struct {
		Replicas   int         `json:"replicas"`
		Conditions []condition `json:"conditions"`
	} `json:"status"`
}

// wantedReplicas applies Kubernetes' default.
func wantedReplicas(replicas *int) int {
	if replicas == nil {
		return 1
	}
	return *replicas
}

func (s *replicaSet) lacksPods() bool {
	return s.Metadata.Deleted == nil && s.Status.Replicas < wantedReplicas(s.Spec.Replicas)
}

// missingPod describes the pods that the set wants and cannot create. They have no names yet, so it has the set's.
func (s *replicaSet) missingPod(notes []note) (model.Entity, bool) {
	if !s.lacksPods() {
		return model.Entity{}, false
	}
	var status model.Status
	for _, c := range s.Status.Conditions {
		if c.Type == "ReplicaFailure" && c.Reason == failedCreate {
			status = model.Status{Value: "missing", Message: reasoned(c.Reason, string(c.Message)), Since: c.Since}
		}
	}
	// The condition keeps its first message, so an event that is no older has the present reason.
	for _, n := range notes {
		if n.last.Before(status.Since) {
			continue
		}
		status.Value, status.Message = "missing", n.line()
		if status.Since.IsZero() {
			status.Since = n.first
		}
	}
	e := s.Metadata.entity(model.Pod)
	e.Workload = status
	return e, status.Value != ""
}
