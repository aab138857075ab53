package cluster

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"
)

const keptLogLines = 1000

type logKey struct {
	pod       key
	container string
}

type logLine struct {
	time time.Time
	text string
}

type containerLog struct {
	lines   []logLine
	written int
}

// Log adds a line to a container's log. The last 1,000 are kept.
func (c *Cluster) Log(pod Pod, container string, at time.Time, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	k := logKey{pod.key(), container}
	if c.logs[k] == nil {
		c.logs[k] = &containerLog{}
	}
	log := c.logs[k]
	log.lines = append(log.lines[max(len(log.lines)+1-keptLogLines, 0):], logLine{at, text})
	log.written++
	c.notify()
}

// logAfter returns the lines past the first n ever written, the new n, and a signal for more.
func (c *Cluster) logAfter(k logKey, n int) ([]logLine, int, <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	log := c.logs[k]
	if log == nil || log.written < n {
		return nil, 0, c.changed
	}
	return slices.Clone(log.lines[max(len(log.lines)-(log.written-n), 0):]), log.written, c.changed
}

// chooseContainer returns the container whose log is asked for, or why it has none.
func (p Pod) chooseContainer(name string) (string, error) {
	all := p.allContainers()
	if name == "" && len(p.Containers) == 1 {
		name = p.Containers[0].Name
	}
	i := slices.IndexFunc(all, func(c Container) bool { return c.Name == name })
	switch {
	case name == "":
		var names []string
		for _, c := range all {
			names = append(names, c.Name)
		}
		return "", fmt.Errorf("a container name must be specified for pod %s, choose one of: %v", p.Name, names)
	case i < 0:
		return "", fmt.Errorf("container %s is not valid for pod %s", name, p.Name)
	case all[i].Waiting == "ImagePullBackOff":
		return "", fmt.Errorf("container %q in pod %q is waiting to start: trying and failing to pull image", name, p.Name)
	case all[i].Waiting != "" && all[i].Waiting != "CrashLoopBackOff":
		return "", fmt.Errorf("container %q in pod %q is waiting to start: %s", name, p.Name, all[i].Waiting)
	}
	return name, nil
}

func (c *Cluster) serveLog(w http.ResponseWriter, r *http.Request) {
	k := Pod{Meta: Meta{Namespace: r.PathValue("namespace"), Name: r.PathValue("name")}}.key()
	c.mu.Lock()
	pod := c.objects[k]
	c.mu.Unlock()
	if pod == nil {
		refuseMissing(w, k)
		return
	}
	container, err := pod.source.(Pod).chooseContainer(r.FormValue("container"))
	if err != nil {
		refuse(w, http.StatusBadRequest, "BadRequest", err.Error())
		return
	}
	w.Header().Set("Content-Type", "text/plain")
	since, _ := time.Parse(time.RFC3339, r.FormValue("sinceTime")) // Absent, it is the zero time.
	lines, sent, more := c.logAfter(logKey{k, container}, 0)
	if tail, err := strconv.Atoi(r.FormValue("tailLines")); err == nil && tail >= 0 {
		lines = lines[max(len(lines)-tail, 0):]
	}
	for {
		for _, line := range lines {
			if line.time.Before(since) {
				continue
			}
			if isSet(r, "timestamps") {
				fmt.Fprint(w, line.time.UTC().Format(time.RFC3339Nano), " ")
			}
			fmt.Fprintln(w, line.text)
		}
		if !isSet(r, "follow") || !await(r.Context(), w, more) {
			return
		}
		lines, sent, more = c.logAfter(logKey{k, container}, sent)
	}
}
