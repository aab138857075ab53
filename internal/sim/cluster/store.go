package cluster

import (
	"crypto/sha256"
	"fmt"
	"strconv"
	"time"
)

// keptChanges is how far back a watch can resume.
const keptChanges = 1000

// fields is an object on its way to the wire.
type fields = map[string]any

// Object is one of this package's resource types.
type Object interface {
	key() key
	// render returns the object's metadata, and its other top-level fields.
	render() (Meta, fields)
}

type resource struct{ apiVersion, plural, kind string }

func (r resource) namespaced() bool { return r.kind != "Namespace" && r.kind != "StorageClass" }

type key struct {
	resource
	namespace, name string
}

// uid follows from the name, so that an event can refer to an object that it has not seen.
func (k key) uid() string {
	b := sha256.Sum256([]byte(k.kind + "/" + k.namespace + "/" + k.name))
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:16])
}

// stored is one version of an object, and is never changed.
type stored struct {
	key
	source  Object
	created time.Time
	labels  map[string]string
	body    fields
}

type change struct {
	verb string
	*stored
}

// Apply creates or replaces objects. Those with no Created time keep the one they had, or get the present.
func (c *Cluster) Apply(objects ...Object) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, o := range objects {
		verb, created := "ADDED", time.Now()
		if old := c.objects[o.key()]; old != nil {
			verb, created = "MODIFIED", old.created
		}
		c.objects[o.key()] = c.commit(verb, o, created)
	}
}

// Delete removes an object at once. A namespace takes its contents with it.
func (c *Cluster) Delete(o Object) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if ns, ok := o.(Namespace); ok {
		for k := range c.objects {
			if k.namespace == ns.Name {
				c.remove(k)
			}
		}
	}
	c.remove(o.key())
}

func (c *Cluster) remove(k key) {
	old := c.objects[k]
	if old == nil {
		return
	}
	delete(c.objects, k)
	c.commit("DELETED", old.source, old.created)
	if pod, ok := old.source.(Pod); ok {
		for _, container := range pod.allContainers() {
			delete(c.logs, logKey{k, container.Name})
		}
	}
}

func (c *Cluster) commit(verb string, o Object, created time.Time) *stored {
	c.revision++
	k := o.key()
	meta, body := o.render()
	if !meta.Created.IsZero() {
		created = meta.Created
	}
	metadata := fields{
		"name":              k.name,
		"uid":               k.uid(),
		"resourceVersion":   strconv.Itoa(c.revision),
		"creationTimestamp": timestamp(created),
	}
	put(metadata, "namespace", k.namespace)
	if len(meta.Labels) > 0 {
		metadata["labels"] = meta.Labels
	}
	if len(meta.Annotations) > 0 {
		metadata["annotations"] = meta.Annotations
	}
	if meta.Owner != nil {
		owner := meta.Owner.key()
		metadata["ownerReferences"] = []fields{{
			"apiVersion": owner.apiVersion, "kind": owner.kind, "name": owner.name, "uid": owner.uid(), "controller": true,
		}}
	}
	if verb == "MODIFIED" { // the only record of when a service got its address, or a claim its volume
		metadata["managedFields"] = []fields{
			{"manager": "sim", "operation": "Update", "subresource": "status", "time": timestamp(time.Now())},
		}
	}
	body["apiVersion"], body["kind"], body["metadata"] = k.apiVersion, k.kind, metadata
	s := &stored{k, o, created, meta.Labels, body}
	c.changes = append(c.changes[max(len(c.changes)+1-keptChanges, 0):], change{verb, s})
	c.notify()
	return s
}

func (c *Cluster) notify() {
	close(c.changed)
	c.changed = make(chan struct{})
}

// ExpireWatches ends open watches with "410 Gone", as it does any that resume from before now.
func (c *Cluster) ExpireWatches() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.revision++
	c.changes = nil
	c.notify()
}

// put leaves an empty value out, as Kubernetes does.
func put(f fields, name, value string) {
	if value != "" {
		f[name] = value
	}
}

func timestamp(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC().Format(time.RFC3339)
}
