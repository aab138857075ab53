package kube

import "jtop/model"

type statefulSet struct {
	bare
	Spec struct {
		Replicas *int `json:"replicas"`
		Ordinals struct {
			Start int `json:"start"`
		} `json:"ordinals"`
	} `json:"spec"`
}

// missingPod describes a pod that does not exist, if the set wants it and has said why it cannot be created.
func (s *statefulSet) missingPod(name string, notes []note) (model.Entity, bool) {
	_, ordinal, _ := splitOrdinal(name)
	if s.Metadata.Deleted != nil || ordinal >= s.Spec.Ordinals.Start+wantedReplicas(s.Spec.Replicas) {
		return model.Entity{}, false
	}
	for _, n := range notes {
		if n.subject == name {
			e := s.Metadata.entity(model.Pod)
			e.Key = keyOf(model.Pod, name)
			adoptByOrdinal(&e, name)
			e.Workload = model.Status{Value: "missing", Message: n.line(), Since: n.first}
			return e, true
		}
	}
	return model.Entity{}, false
}
