package crashdump

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"jtop/internal/sim"
	"jtop/internal/sim/cluster"
)

const none = "<none>"

// describe is "kubectl describe" as far as its events. kind is empty for what the collector leaves out.
func describe(o cluster.Object, now time.Time) (kind, name, text string) {
	switch o := o.(type) {
	case cluster.Pod:
		return "pod", o.Name, describePod(o, now.Location())
	case cluster.Claim:
		return "pvc", o.Name, describeClaim(o)
	case cluster.Service:
		return "service", o.Name, describeService(o)
	case cluster.StatefulSet:
		return "statefulset", o.Name, describeStatefulSet(o, now.Location())
	case cluster.ReplicaSet:
		return "replicaset", o.Name, aligned(identity(o.Meta) + labels(o.Meta) +
			row("Replicas:", fmt.Sprintf("%d current / %d desired", o.Existing, o.Replicas)))
	}
	return "", "", ""
}

func identity(m cluster.Meta) string { return row("Name:", m.Name) + row("Namespace:", m.Namespace) }

func labels(m cluster.Meta) string {
	return row("Labels:", pairs(m.Labels, "=", "\n\t")) + row("Annotations:", pairs(m.Annotations, ": ", "\n\t"))
}

func pairs(values map[string]string, equals, separator string) string {
	var all []string
	for _, key := range sortedKeys(values) {
		all = append(all, key+equals+values[key])
	}
	return cmp.Or(strings.Join(all, separator), none)
}

func truth(holds bool) string {
	if holds {
		return "True"
	}
	return "False"
}

// environment is indented as a pod's container has it.
const environment = "    Environment:\n      JUJU_CONTAINER_NAME:\tcharm\n      LICENCE:\t" + sim.ConfigSecret + "\n"

func isWaiting(c cluster.Container) bool { return c.Waiting != "" }

func describePod(p cluster.Pod, zone *time.Location) string {
	text := identity(p.Meta) + row("Priority:", "0") + row("Node:", cmp.Or(p.Node, none))
	if p.Node != "" {
		text += row("Start Time:", p.Created.In(zone).Format(time.RFC1123Z))
	}
	initialised, ready := !slices.ContainsFunc(p.Init, isWaiting), !slices.ContainsFunc(p.Containers, isWaiting)
	phase := "Pending"
	if p.Node != "" && initialised && ready {
		phase = "Running"
	}
	text += labels(p.Meta) + row("Status:", phase)
	if set, ok := p.Owner.(cluster.StatefulSet); ok {
		text += row("Controlled By:", "StatefulSet/"+set.Name)
	}
	started := row("      Started:", p.Changed.In(zone).Format(time.RFC1123Z))
	completed := "Terminated\n" + row("      Reason:", "Completed") + row("      Exit Code:", "0") + started
	text += describeContainers("Init Containers:", p.Init, p.Node != "", completed)
	text += describeContainers("Containers:", p.Containers, p.Node != "", "Running\n"+started)
	text += "Conditions:\n" + row("  Type", "Status")
	if p.Node != "" {
		text += row("  Initialized ", truth(initialised)) + row("  Ready ", truth(ready)) +
			row("  ContainersReady ", truth(ready))
	}
	text += row("  PodScheduled ", truth(p.Node != "")) + "Volumes:\n"
	if p.Claim != "" {
		text += "  storage:\n" +
			row("    Type:", "PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)") +
			row("    ClaimName:", p.Claim) + row("    ReadOnly:", "false")
	}
	return aligned(text + row("QoS Class:", "BestEffort"))
}

// describeContainers leaves out why a container is waiting, beyond the bare reason, as kubectl does.
func describeContainers(heading string, containers []cluster.Container, scheduled bool, goodState string) string {
	if len(containers) == 0 {
		return ""
	}
	text := heading + "\n"
	for _, c := range containers {
		text += "  " + c.Name + ":\n" + row("    Image:", c.Image) + row("    Port:", none)
		state := goodState
		if isWaiting(c) {
			state = "Waiting\n" + row("      Reason:", c.Waiting)
		}
		if scheduled {
			text += "    State:\t" + state + row("    Ready:", truth(!isWaiting(c))) + row("    Restart Count:", "0")
		}
		text += environment
	}
	return text
}

func describeClaim(c cluster.Claim) string {
	phase, volume := "Pending", ""
	if c.Bound {
		phase, volume = "Bound", "pvc-"+c.Name
	}
	return aligned(identity(c.Meta) + row("StorageClass:", c.Class) + row("Status:", phase) + row("Volume:", volume) +
		labels(c.Meta) + row("Finalizers:", "[kubernetes.io/pvc-protection]") + row("VolumeMode:", "Filesystem"))
}

func describeService(s cluster.Service) string {
	kind := "ClusterIP"
	if s.LoadBalancer {
		kind = "LoadBalancer"
	}
	text := identity(s.Meta) + labels(s.Meta) + row("Selector:", pairs(s.Selector, "=", ",")) + row("Type:", kind) +
		row("IP:", "10.152.183.20")
	if s.Address != "" {
		text += row("LoadBalancer Ingress:", s.Address)
	}
	return aligned(text + row("Port:", fmt.Sprintf("<unset>  %d/TCP", s.Port)) + row("Session Affinity:", "None"))
}

func describeStatefulSet(s cluster.StatefulSet, zone *time.Location) string {
	return aligned(identity(s.Meta) + row("CreationTimestamp:", s.Created.In(zone).Format(time.RFC1123Z)) +
		row("Selector:", "app.kubernetes.io/name="+s.Name) + labels(s.Meta) +
		row("Replicas:", fmt.Sprintf("%d desired | %[1]d total", s.Replicas)) + row("Update Strategy:", "RollingUpdate") +
		row("Pods Status:", fmt.Sprintf("%d Running / %d Waiting / 0 Succeeded / 0 Failed", s.Ready, s.Replicas-s.Ready)) +
		"Pod Template:\n  Containers:\n   charm:\n" + environment)
}

// describeEvents has only ages, and those rounded.
func describeEvents(about cluster.Object, objects []cluster.Object, now time.Time) string {
	var events []cluster.Event
	for _, o := range objects {
		if e, ok := o.(cluster.Event); ok && e.IsAbout(about) {
			e.Last = cmp.Or(e.Last, e.First)
			events = append(events, e)
		}
	}
	if len(events) == 0 {
		return aligned(row("Events:", none))
	}
	slices.SortStableFunc(events, func(a, b cluster.Event) int { return a.Last.Compare(b.Last) })
	text := row("  Type", "Reason", "Age", "From", "Message") + row("  ----", "------", "----", "----", "-------")
	for _, e := range events {
		kind, age := "  Normal", duration.HumanDuration(now.Sub(e.Last))
		if e.Warning {
			kind = "  Warning"
		}
		if e.Count > 1 {
			age += fmt.Sprintf(" (x%d over %s)", e.Count, duration.HumanDuration(now.Sub(e.First)))
		}
		text += row(kind, e.Reason, age, e.Source, e.Message)
	}
	return "Events:\n" + aligned(text)
}
