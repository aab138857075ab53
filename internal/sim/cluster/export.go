package cluster

import (
	"maps"
	"slices"
	"strings"
)

// Objects returns what is in a namespace, as it was applied, in order of name.
func (c *Cluster) Objects(namespace string) []Object {
	c.mu.Lock()
	defer c.mu.Unlock()
	var objects []Object
	byName := func(a, b key) int { return strings.Compare(a.name, b.name) }
	for _, k := range slices.SortedFunc(maps.Keys(c.objects), byName) {
		if k.namespace == namespace {
			objects = append(objects, c.objects[k].source)
		}
	}
	return objects
}

// IsAbout reports whether an event is about any version of an object.
func (e Event) IsAbout(o Object) bool { return e.About.key() == o.key() }

// ReadLog returns the lines of a container's log, or the API's reason for refusing them.
func (c *Cluster) ReadLog(pod Pod, container string) ([]string, error) {
	if _, err := pod.chooseContainer(container); err != nil {
		return nil, err
	}
	lines, _, _ := c.logAfter(logKey{pod.key(), container}, 0)
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return texts, nil
}
