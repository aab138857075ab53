package kube

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jtop/internal/clock"
	"jtop/model"
)

type claim struct {
	Metadata timedMetadata `json:"metadata"`
	Spec     struct {
		Class     string `json:"storageClassName"`
		Volume    string `json:"volumeName"`
		Resources struct {
			Requests struct {
				Storage string `json:"storage"`
			} `json:"requests"`
		} `json:"resources"`
	} `json:"spec"`
	Status struct {
		Phase string `json:"phase"`
	} `json:"status"`
}

type storageClass struct {
	bare
	Provisioner string `json:"provisioner"`
	BindingMode string `json:"volumeBindingMode"`
}

func (c *claim) meta() *metadata { return &c.Metadata.metadata }

func (c *claim) class() string { return cmp.Or(c.Metadata.Annotations.LegacyClass, c.Spec.Class) }

func (c *claim) unbound() bool { return c.Status.Phase != "Bound" && c.Status.Phase != "Lost" }

// entity describes the claim. classes is nil if they are not known.
func (c *claim) entity(notes []note, classes map[string]*storageClass) model.Entity {
	e := c.Metadata.entity(model.PVC)
	e.ProviderID, e.Spec = c.Spec.Volume, joinFacts(c.class(), c.Spec.Resources.Requests.Storage)
	switch c.Status.Phase {
	case "Bound":
		e.Workload = model.Status{Value: "bound", Since: c.Metadata.statusWritten()}
		return e
	case "Lost":
		message := "its volume " + c.Spec.Volume + " is gone"
		e.Workload = model.Status{Value: "lost", Message: message, Since: c.Metadata.statusWritten()}
		return e
	}
	notes = slices.DeleteFunc(slices.Clone(notes), func(n note) bool { return c.outlived(n, classes) })
	e.Workload = c.workload(notes, classes)
	for _, n := range notes {
		e.Evidence = append(e.Evidence, n.line())
	}
	if name := c.class(); classes != nil && classes[name] == nil {
		for _, meant := range slices.Sorted(maps.Keys(classes)) {
			if classes[meant].Provisioner == name && len(e.Evidence) < maxNotes {
				line := fmt.Sprintf("storage class %q does not exist; it is the provisioner of class %q", name, meant)
				e.Evidence = append(e.Evidence, line)
			}
		}
	}
	return e
}

func (n *note) saysClassMissing() bool {
	return strings.HasPrefix(n.message, "storageclass.storage.k8s.io ") && strings.HasSuffix(n.message, " not found")
}

func (n *note) saysNoClass() bool { return strings.Contains(n.message, "no storage class is set") }

func (n *note) saysWaiting() bool { return strings.HasPrefix(n.reason, "WaitFor") }

// outlived reports whether the claim or its class shows that an event no longer holds.
func (c *claim) outlived(n note, classes map[string]*storageClass) bool {
	switch {
	case n.saysClassMissing():
		return classes[c.class()] != nil
	case n.saysNoClass():
		return c.class() != ""
	case n.saysWaiting():
		return c.Metadata.Annotations.SelectedNode != ""
	}
	return false
}

// mostSpecific is the newest warning, or else the newest note: "waiting for a volume" repeats even after an error.
func mostSpecific(notes []note) note {
	isWarning := func(n note) bool { return n.warning && !n.saysClassMissing() }
	anyWarning := slices.ContainsFunc(notes, isWarning)
	var newest note
	for _, n := range notes {
		if isWarning(n) == anyWarning && !n.last.Before(newest.last) {
			newest = n
		}
	}
	return newest
}

func (c *claim) workload(notes []note, classes map[string]*storageClass) model.Status {
	newest := mostSpecific(notes)
	status := model.Status{Value: "pending", Message: newest.line(), Since: c.Metadata.Created}
	name, hasConsumer := c.class(), c.Metadata.Annotations.SelectedNode != ""
	class := classes[name]
	bindsLate := class != nil && class.BindingMode == "WaitForFirstConsumer"
	switch {
	case c.Spec.Volume != "":
		status.Message = cmp.Or(status.Message, "waiting for volume "+c.Spec.Volume)
	case newest.saysClassMissing() || newest.saysNoClass():
		status.Value = "error"
	case name == "": // a volume made by hand may yet be bound; the controller says so at once if there is none
		status.Message = cmp.Or(status.Message, "no storage class is set")
	case classes != nil && class == nil:
		status.Value, status.Message = "error", fmt.Sprintf("storageclass.storage.k8s.io %q not found", name)
	case newest.saysWaiting() || bindsLate && !hasConsumer:
		status.Value, status.Message = "waiting", cmp.Or(status.Message, "waiting for its first consumer")
	default:
		status.Message = cmp.Or(status.Message, fmt.Sprintf("waiting for a volume of class %q", name))
		if hasConsumer && len(notes) > 0 { // the time spent waiting for a consumer was not the provisioner's
			status.Since = clock.Later(status.Since, notes[0].first)
		}
	}
	return status
}
