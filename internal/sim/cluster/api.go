package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

func (c *Cluster) routes() http.Handler {
	mux := http.NewServeMux()
	for _, res := range resources() {
		root := "GET /apis/" + res.apiVersion
		if res.apiVersion == "v1" {
			root = "GET /api/v1"
		}
		serve := func(w http.ResponseWriter, r *http.Request) { c.serveResource(w, r, res) }
		mux.HandleFunc(root+"/"+res.plural, serve)
		if res.namespaced() {
			root += "/namespaces/{namespace}"
			mux.HandleFunc(root+"/"+res.plural, serve)
		}
		mux.HandleFunc(root+"/"+res.plural+"/{name}", serve)
	}
	mux.HandleFunc("GET /api/v1/namespaces/{namespace}/pods/{name}/log", c.serveLog)
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusNotFound, "NotFound", "the server could not find the requested resource")
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		accept := cmp.Or(r.Header.Get("Accept"), "*/*")
		switch {
		case r.Header.Get("Authorization") != "Bearer "+c.Token():
			refuse(w, http.StatusUnauthorized, "Unauthorized", "Unauthorized")
		case r.Method != http.MethodGet:
			refuse(w, http.StatusForbidden, "Forbidden", "the simulated cluster is read-only")
		case !strings.Contains(accept, "application/json") && !strings.Contains(accept, "*/*"):
			refuse(w, http.StatusNotAcceptable, "NotAcceptable", "only the following media types are accepted: application/json")
		default:
			mux.ServeHTTP(w, r)
		}
	})
}

func failure(code int, reason, message string) fields {
	return fields{
		"kind": "Status", "apiVersion": "v1", "metadata": fields{},
		"status": "Failure", "code": code, "reason": reason, "message": message,
	}
}

func refuse(w http.ResponseWriter, code int, reason, message string) {
	w.WriteHeader(code)
	send(w, failure(code, reason, message))
}

func refuseMissing(w http.ResponseWriter, k key) {
	refuse(w, http.StatusNotFound, "NotFound", fmt.Sprintf("%s %q not found", k.plural, k.name))
}

// send ignores errors: a client that has gone also ends the request's context.
func send(w http.ResponseWriter, body fields) { _ = json.NewEncoder(w).Encode(body) }

func isSet(r *http.Request, option string) bool {
	set, _ := strconv.ParseBool(r.FormValue(option))
	return set
}

func verbOf(r *http.Request) string {
	switch {
	case isSet(r, "watch"):
		return "watch"
	case r.PathValue("name") == "":
		return "list"
	}
	return "get"
}

func (c *Cluster) serveResource(w http.ResponseWriter, r *http.Request, res resource) {
	wanted := selection{
		key:    key{res, r.PathValue("namespace"), r.PathValue("name")},
		labels: r.FormValue("labelSelector"),
		fields: r.FormValue("fieldSelector"),
	}
	verb := verbOf(r)
	cuts, ok := c.admit(r.Context(), w, Requests{verb, res.plural})
	if !ok {
		return
	}
	if verb == "watch" {
		c.serveWatch(w, r, wanted, cuts)
		return
	}
	items, revision := c.list(wanted)
	switch {
	case wanted.name == "":
		send(w, fields{
			"kind": res.kind + "List", "apiVersion": res.apiVersion,
			"metadata": fields{"resourceVersion": strconv.Itoa(revision)}, "items": items,
		})
	case len(items) == 0:
		refuseMissing(w, wanted.key)
	default:
		send(w, items[0])
	}
}

// selection is what a request asks for. An empty namespace or name is any.
type selection struct {
	key
	labels, fields string
}

func (sel selection) includes(s *stored) bool {
	label := func(name string) string { return s.labels[name] }
	field := func(path string) string {
		var value any = s.body
		for name := range strings.SplitSeq(path, ".") {
			parent, _ := value.(fields)
			value = parent[name]
		}
		text, _ := value.(string)
		return text
	}
	wanted := key{sel.resource, cmp.Or(sel.namespace, s.namespace), cmp.Or(sel.name, s.name)}
	return s.key == wanted && satisfies(sel.labels, label) && satisfies(sel.fields, field)
}

// satisfies understands the terms "a", "a=b", "a==b" and "a!=b".
func satisfies(selector string, lookUp func(string) string) bool {
	for term := range strings.FieldsFuncSeq(selector, func(r rune) bool { return r == ',' }) {
		name, want, compares := strings.Cut(term, "=")
		name, negated := strings.CutSuffix(name, "!")
		got := lookUp(name)
		holds := got != ""
		if compares {
			equal := got == strings.TrimPrefix(want, "=")
			holds = equal != negated
		}
		if !holds {
			return false
		}
	}
	return true
}

func (c *Cluster) list(wanted selection) (items []fields, revision int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	var found []*stored
	for _, s := range c.objects {
		if wanted.includes(s) {
			found = append(found, s)
		}
	}
	slices.SortFunc(found, func(a, b *stored) int {
		return cmp.Or(cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name))
	})
	items = make([]fields, len(found))
	for i, s := range found {
		items[i] = s.body
	}
	return items, c.revision
}

func (c *Cluster) serveWatch(w http.ResponseWriter, r *http.Request, wanted selection, cuts int) {
	ctx := r.Context()
	if seconds, err := strconv.Atoi(r.FormValue("timeoutSeconds")); err == nil && seconds > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(seconds)*time.Second)
		defer cancel()
	}
	seen, _ := strconv.Atoi(r.FormValue("resourceVersion"))
	if seen == 0 || isSet(r, "sendInitialEvents") {
		seen = c.sendInitial(w, r, wanted)
	}
	for {
		changes, kept, more := c.changesAfter(seen)
		c.abortIfCut(cuts)
		if !kept {
			expired := failure(http.StatusGone, "Expired", fmt.Sprint("too old resource version: ", seen))
			send(w, fields{"type": "ERROR", "object": expired})
			return
		}
		for _, change := range changes {
			seen++
			if wanted.includes(change.stored) {
				send(w, fields{"type": change.verb, "object": change.body})
			}
		}
		if !await(ctx, w, more) {
			return
		}
	}
}

func (c *Cluster) sendInitial(w http.ResponseWriter, r *http.Request, wanted selection) (revision int) {
	items, revision := c.list(wanted)
	for _, item := range items {
		send(w, fields{"type": "ADDED", "object": item})
	}
	if isSet(r, "sendInitialEvents") {
		metadata := fields{
			"resourceVersion": strconv.Itoa(revision), "annotations": fields{"k8s.io/initial-events-end": "true"},
		}
		bookmark := fields{"kind": wanted.kind, "apiVersion": wanted.apiVersion, "metadata": metadata}
		send(w, fields{"type": "BOOKMARK", "object": bookmark})
	}
	return revision
}

func (c *Cluster) changesAfter(revision int) (changes []change, kept bool, more <-chan struct{}) {
	c.mu.Lock()
	defer c.mu.Unlock()
	first := len(c.changes) - max(c.revision-revision, 0)
	if first < 0 {
		return nil, false, nil
	}
	return slices.Clone(c.changes[first:]), true, c.changed
}

// await flushes a stream and waits for more to send. It reports false once the request has ended.
func await(ctx context.Context, w http.ResponseWriter, more <-chan struct{}) bool {
	if http.NewResponseController(w).Flush() != nil {
		return false
	}
	select {
	case <-more:
		return true
	case <-ctx.Done():
		return false
	}
}
