package model

import (
	"cmp"
	"slices"
	"strings"
)

// Kind is the sort of thing an entity is.
type Kind string

// The kinds, in the order in which snapshots list them.
const (
	Model       Kind = "model"
	Machine     Kind = "machine"
	Container   Kind = "container"
	Application Kind = "application"
	Unit        Kind = "unit"
	SAAS        Kind = "saas"
	Storage     Kind = "storage"
	Pod         Kind = "pod"
	Service     Kind = "service"
	PVC         Kind = "pvc"
)

// IsMachine is true of machines and of containers, which Juju treats alike.
func (k Kind) IsMachine() bool { return k == Machine || k == Container }

// InCluster is true of the kinds that come from Kubernetes and not from Juju.
func (k Kind) InCluster() bool { return k == Pod || k == Service || k == PVC }

func (k Kind) rank() int {
	return slices.Index([]Kind{Model, Machine, Container, Application, Unit, SAAS, Storage, Pod, Service, PVC}, k)
}

// Key identifies an entity. The id alone does not: storage "data/0" and unit "data/0" can both exist.
// Kubernetes ids carry their kind, as in "pod/controller-0". The zero Key means no entity.
type Key struct {
	Kind Kind
	ID   string
}

// MachineKey is the key of a machine ("3") or a container ("3/lxd/0"); no id gives the zero Key.
func MachineKey(id string) Key {
	switch {
	case id == "":
		return Key{}
	case strings.Contains(id, "/"):
		return Key{Container, id}
	}
	return Key{Machine, id}
}

// Host is the key of the machine that holds a container, and the zero Key for anything else.
func (k Key) Host() Key {
	parts := strings.Split(k.ID, "/")
	if k.Kind != Container || len(parts) < 3 {
		return Key{}
	}
	return MachineKey(strings.Join(parts[:len(parts)-2], "/"))
}

// IsZero reports whether the key names no entity.
func (k Key) IsZero() bool { return k == Key{} }

// Compare orders keys by kind and then as Juju does, with "db/2" before "db/10".
func (k Key) Compare(other Key) int {
	if k.Kind != other.Kind {
		return cmp.Or(cmp.Compare(k.Kind.rank(), other.Kind.rank()), cmp.Compare(k.Kind, other.Kind))
	}
	return compareNatural(k.ID, other.ID)
}

func compareNatural(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	restA, restB := leadingDigits(a[i:]), leadingDigits(b[i:])
	afterDigit := i > 0 && isDigit(a[i-1])
	insideNumber := afterDigit || restA > 0 && restB > 0
	if insideNumber && restA != restB {
		return cmp.Compare(restA, restB)
	}
	return strings.Compare(a[i:], b[i:])
}

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && isDigit(s[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
