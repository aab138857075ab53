package kube

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"jtop/internal/clock"
	"jtop/model"
)

// The names that Juju gives to a controller's objects.
const (
	controllerService = "controller-service"
	controllerSet     = "controller"
	controllerPod     = "controller-0"
	controllerClaim   = "storage-controller-0"
)

// object is anything that is listed and watched.
type object interface{ meta() *metadata }

// bare is an object of which only the metadata matters.
type bare struct {
	Metadata metadata `json:"metadata"`
}

func (b *bare) meta() *metadata { return &b.Metadata }

type objectList[T any] struct {
	Items []T `json:"items"`
}

// metadata has Juju's labels and annotations in every scheme, and no others.
type metadata struct {
	Name        string     `json:"name"`
	UID         string     `json:"uid"`
	Version     string     `json:"resourceVersion"`
	Created     time.Time  `json:"creationTimestamp"`
	Deleted     *time.Time `json:"deletionTimestamp"`
	GracePeriod int        `json:"deletionGracePeriodSeconds"`
	Labels      struct {
		App            string `json:"app.kubernetes.io/name"`
		ManagedBy      string `json:"app.kubernetes.io/managed-by"`
		LegacyApp      string `json:"juju-app"`
		Operator       string `json:"operator.juju.is/name"`
		OperatorTarget string `json:"operator.juju.is/target"`
		LegacyOperator string `json:"juju-operator"`
	} `json:"labels"`
	Annotations struct {
		Model            string `json:"model.juju.is/id"`
		LegacyModel      string `json:"juju.io/model"`
		OldestModel      string `json:"juju-model"`
		Controller       string `json:"controller.juju.is/id"`
		LegacyController string `json:"juju.io/controller"`
		Unit             string `json:"unit.juju.is/id"`
		LegacyUnit       string `json:"juju.io/unit"`
		SelectedNode     string `json:"volume.kubernetes.io/selected-node"`
		LegacyClass      string `json:"volume.beta.kubernetes.io/storage-class"`
	} `json:"annotations"`
	Owners []owner `json:"ownerReferences"`
}

type owner struct {
	Kind string `json:"kind"`
}

// timedMetadata also knows when the status was last written, for the kinds that have no conditions to say so.
type timedMetadata struct {
	metadata
	Writes []struct {
		Subresource string    `json:"subresource"`
		Time        time.Time `json:"time"`
	} `json:"managedFields"`
}

func (m *timedMetadata) statusWritten() time.Time {
	written := m.Created
	for _, write := range m.Writes {
		if write.Subresource == "status" {
			written = clock.Later(written, write.Time)
		}
	}
	return written
}

func (m *metadata) app() string {
	labels := &m.Labels
	switch {
	case labels.OperatorTarget == "model":
		return ""
	case labels.ManagedBy != "" && labels.ManagedBy != "juju": // Helm and others use the same name label
		return labels.LegacyApp
	}
	return cmp.Or(labels.LegacyApp, labels.Operator, labels.LegacyOperator, labels.App)
}

// entity starts an object's entity, under its application if it has one.
func (m *metadata) entity(kind model.Kind) model.Entity {
	e := model.Entity{Key: keyOf(kind, m.Name), App: m.app(), Dying: m.Deleted != nil}
	if e.App != "" {
		e.Parent = model.Key{Kind: model.Application, ID: e.App}
	}
	return e
}

func keyOf(kind model.Kind, name string) model.Key {
	return model.Key{Kind: kind, ID: string(kind) + "/" + name}
}

// splitOrdinal takes apart the name of a StatefulSet's pod.
func splitOrdinal(pod string) (set string, ordinal int, ok bool) {
	dash := strings.LastIndexByte(pod, '-')
	ordinal, err := strconv.Atoi(pod[dash+1:])
	if dash < 0 || err != nil {
		return "", 0, false
	}
	return pod[:dash], ordinal, true
}

// adoptByOrdinal puts pod APP-N under unit APP/N.
func adoptByOrdinal(e *model.Entity, pod string) {
	if set, ordinal, ok := splitOrdinal(pod); ok && set == e.App && set != "" {
		e.Parent = model.Key{Kind: model.Unit, ID: set + "/" + strconv.Itoa(ordinal)}
	}
}

// joinFacts makes a comma-separated list of those facts that are known.
func joinFacts(facts ...string) string {
	var known []string
	for _, fact := range facts {
		if fact != "" {
			known = append(known, fact)
		}
	}
	return strings.Join(known, ", ")
}
