package kube

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/model"
)

// resource is one of the kinds that are listed and watched.
type resource int

const (
	pods resource = iota
	services
	claims
	statefulSets
	events
	storageClasses
	resourceCount
)

type description struct {
	group, plural string
	kind          model.Kind
	new           func() object
}

func (r resource) describe() description {
	return [...]description{
		pods:           {"/api/v1", "pods", model.Pod, func() object { return new(pod) }},
		services:       {"/api/v1", "services", model.Service, func() object { return new(service) }},
		claims:         {"/api/v1", "persistentvolumeclaims", model.PVC, func() object { return new(claim) }},
		statefulSets:   {"/apis/apps/v1", "statefulsets", "", func() object { return new(statefulSet) }},
		events:         {"/api/v1", "events", "", func() object { return new(event) }},
		storageClasses: {"/apis/storage.k8s.io/v1", "storageclasses", "", func() object { return new(storageClass) }},
	}[r]
}

func (r resource) request(namespace, verb string, query url.Values) request {
	d := r.describe()
	if r == storageClasses {
		return request{path: d.group + "/" + d.plural, query: query, action: verb + " " + d.plural}
	}
	if r == events {
		query.Set("fieldSelector", eventSelector())
	}
	return request{
		path:   d.group + "/namespaces/" + url.PathEscape(namespace) + "/" + d.plural,
		query:  query,
		action: fmt.Sprintf("%s %s in namespace %q", verb, d.plural, namespace),
	}
}

// watchTimeout bounds one watch request, and with it the life of one that a proxy has silently dropped.
const watchTimeout = 4 * time.Minute

// change is a complete listing, one object that was written or deleted, or the error that ended a feed.
type change struct {
	resource resource
	listing  []object
	object   object
	deleted  bool
	err      error
}

func (c *change) isListing() bool { return c.object == nil && c.err == nil }

// feed keeps one resource's changes coming.
type feed struct {
	*client
	resource  resource
	namespace string
	// version is the last resource version seen.
	version string
	send    func(change)
}

// run lists and watches until that fails for a reason other than expiry.
// cached lets the first list come from the server's cache, which is quickest but could undo what was seen before.
func (f *feed) run(ctx context.Context, cached bool) error {
	for ; ; cached = false {
		listing, err := f.list(ctx, cached)
		if err != nil {
			return err
		}
		f.send(change{resource: f.resource, listing: listing})
		for err == nil {
			spacing := time.After(time.Second) // against a server that ends every watch at once
			err = f.watch(ctx)
			if cause := causeOf(err); err != nil && cause != errExpired && cause != ErrRefused {
				return err
			}
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-spacing:
			}
		}
		// Credentials that may list but not watch have to poll.
		if errors.Is(err, ErrRefused) && !pause(ctx, heartbeatPeriod) {
			return ctx.Err()
		}
	}
}

func (f *feed) list(ctx context.Context, cached bool) ([]object, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	query := url.Values{}
	if cached {
		query.Set("resourceVersion", "0")
	}
	body, err := f.open(ctx, f.resource.request(f.namespace, "list", query))
	if err != nil {
		return nil, err
	}
	defer body.Close()
	var reply struct {
		bare
		Items []object `json:"items"`
	}
	if err := json.UnmarshalRead(body, &reply, f.decoding()); err != nil {
		return nil, f.unreachable(err)
	}
	f.version = reply.Metadata.Version
	return reply.Items, nil
}

// decoding has each object decoded as it arrives, into the resource's type.
func (f *feed) decoding() json.Options {
	newObject := f.resource.describe().new
	return json.JoinOptions(lenient(), json.WithUnmarshalers(json.UnmarshalFromFunc(func(in *jsontext.Decoder, o *object) error {
		*o = newObject()
		return json.UnmarshalDecode(in, *o)
	})))
}

// watch returns nil when the server ends the watch in the ordinary way.
func (f *feed) watch(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, watchTimeout+answerTimeout)
	defer cancel()
	r := f.resource.request(f.namespace, "watch", url.Values{
		"watch":               {"true"},
		"resourceVersion":     {f.version},
		"allowWatchBookmarks": {"true"},
		"timeoutSeconds":      {strconv.Itoa(int(watchTimeout.Seconds()))},
	})
	body, err := f.open(ctx, r)
	if err != nil {
		return err
	}
	defer body.Close()
	var message struct {
		Type   string         `json:"type"`
		Object jsontext.Value `json:"object"`
	}
	for in := jsontext.NewDecoder(body, lenient()); ; {
		if err := json.UnmarshalDecode(in, &message); err == io.EOF || errors.Is(ctx.Err(), context.DeadlineExceeded) { //nolint:errorlint // a wrapped EOF is a cut-off message
			return nil
		} else if err != nil {
			return f.unreachable(err)
		}
		if message.Type == "ERROR" {
			var status apiStatus
			if err := json.Unmarshal(message.Object, &status, lenient()); err != nil {
				return f.unreachable(err)
			}
			return f.statusError(status, r.action)
		}
		o := f.resource.describe().new()
		if err := json.Unmarshal(message.Object, o, lenient()); err != nil {
			return f.unreachable(err)
		}
		if f.version = o.meta().Version; message.Type != "BOOKMARK" {
			f.send(change{resource: f.resource, object: o, deleted: message.Type == "DELETED"})
		}
	}
}
