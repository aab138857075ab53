package kube

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"jtop/internal/clock"
)

const (
	// watchTimeout bounds one watch request, and with it the life of one that a proxy has silently dropped.
	watchTimeout = 4 * time.Minute
	// watchSpacing is the least time between two watch requests, against a server that ends each at once.
	watchSpacing = time.Second
)

// change is a complete listing, one object that was written or deleted, or the error that ended a listWatch.
type change struct {
	resource resource
	listing  []object
	object   object
	deleted  bool
	err      error
}

func (c *change) isListing() bool { return c.object == nil && c.err == nil }

// mayRemove reports whether applying the change could take an entity away.
func (c *change) mayRemove() bool {
	switch {
	case c.resource >= events || c.err != nil:
		return false
	case c.isListing():
		return true
	}
	return c.deleted || c.object.meta().Deleted != nil
}

// listWatch keeps one resource's changes coming.
type listWatch struct {
	*client
	resource  resource
	namespace string
	// version is the last resource version seen.
	version string
	send    func(change)
}

// run lists and watches until that fails. It lists again only if a watch cannot resume.
// cached lets the first list come from the server's cache, which is quickest but could undo what was seen before.
func (lw *listWatch) run(ctx context.Context, cached bool) error {
	if err := lw.list(ctx, lw.open, cached); err != nil {
		return err
	}
	for {
		err := lw.follow(ctx)
		switch causeOf(err) {
		case errExpired, errNoAnswer: // some proxies hold a watch's reply back
		case ErrRefused: // credentials that may list but not watch have to poll
			if !clock.Sleep(ctx, heartbeatPeriod) {
				return ctx.Err()
			}
		default:
			return err
		}
		// The link reads live meanwhile, so this list may not be as slow as the first.
		if err := lw.list(ctx, lw.openPromptly, false); err != nil {
			return err
		}
	}
}

type opener func(context.Context, request) (io.ReadCloser, error)

func (lw *listWatch) list(ctx context.Context, open opener, cached bool) error {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	query := url.Values{}
	if cached {
		query.Set("resourceVersion", "0")
	}
	body, err := open(ctx, lw.resource.request(lw.namespace, "list", query))
	if err != nil {
		return err
	}
	defer body.Close()
	var reply struct {
		bare
		Items []object `json:"items"`
	}
	if err := json.UnmarshalRead(body, &reply, lw.decoding()); err != nil {
		return lw.unreachable(err)
	}
	lw.version = reply.Metadata.Version
	lw.send(change{resource: lw.resource, listing: reply.Items})
	return nil
}

// decoding has each object decoded as it arrives, into the resource's type.
func (lw *listWatch) decoding() json.Options {
	newObject := lw.resource.describe().new
	decodeObject := json.UnmarshalFromFunc(func(in *jsontext.Decoder, o *object) error {
		*o = newObject()
		return json.UnmarshalDecode(in, *o)
	})
	return json.JoinOptions(lenient(), json.WithUnmarshalers(decodeObject))
}

// watchEnd is how a watch that was accepted came to an end.
type watchEnd struct {
	// cut is the error that broke off the stream, or nil if it ended in the ordinary way.
	cut error
	// caughtUp is set if the watch delivered an event, or had time to and none was due.
	caughtUp bool
}

// follow watches from the last version seen, again and again, until that fails.
// Watches that are cut before they catch up are a failure once they have gone on for answerTimeout.
func (lw *listWatch) follow(ctx context.Context) error {
	var behindSince time.Time
	for {
		began := time.Now()
		end, err := lw.watch(ctx)
		switch {
		case err != nil && causeOf(err) != errExpired:
			return err
		case err != nil || end.caughtUp:
			behindSince = time.Time{}
		case behindSince.IsZero():
			behindSince = time.Now()
		case time.Since(behindSince) > answerTimeout:
			return end.cut
		}
		if !clock.Sleep(ctx, time.Until(began.Add(watchSpacing))) {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
	}
}

type watchEvent struct {
	Type   string         `json:"type"`
	Object jsontext.Value `json:"object"`
}

// watch makes one watch request. It returns an error if the next cannot simply resume from lw.version.
func (lw *listWatch) watch(ctx context.Context) (watchEnd, error) {
	ctx, cancel := context.WithTimeout(ctx, watchTimeout+answerTimeout)
	defer cancel()
	r := lw.resource.request(lw.namespace, "watch", url.Values{
		"watch":               {"true"},
		"resourceVersion":     {lw.version},
		"allowWatchBookmarks": {"true"},
		"timeoutSeconds":      {strconv.Itoa(int(watchTimeout.Seconds()))},
	})
	body, err := lw.openPromptly(ctx, r)
	if err != nil {
		return watchEnd{}, err
	}
	defer body.Close()
	opened, firstVersion := time.Now(), lw.version
	stream := &errorKeeper{Reader: body}
	in := jsontext.NewDecoder(stream, lenient())
	err = lw.readEvents(in, r.action)

	betweenEvents := in.StackDepth() == 0
	idled := betweenEvents && time.Since(opened) >= watchSpacing
	end := watchEnd{cut: lw.unreachable(err), caughtUp: idled || lw.version != firstVersion}
	_, isOwn := errors.AsType[*failure](err)
	switch {
	case errors.Is(err, errThrottled):
		return end, nil
	case isOwn || stream.err == nil: // an error event, or a reply that makes no sense
		return watchEnd{}, end.cut
	case betweenEvents && errors.Is(stream.err, io.EOF):
		return watchEnd{caughtUp: true}, nil
	}
	return end, nil
}

// readEvents hands over a watch's events, and returns the error that ends them.
func (lw *listWatch) readEvents(in *jsontext.Decoder, action string) error {
	var event watchEvent
	for {
		if err := json.UnmarshalDecode(in, &event); err != nil {
			return err
		}
		if event.Type == "ERROR" {
			status := apiStatus{Code: http.StatusInternalServerError}
			if err := json.Unmarshal(event.Object, &status, lenient()); err != nil {
				return lw.unreachable(err)
			}
			return lw.statusError(status, action)
		}
		o := lw.resource.describe().new()
		if err := json.Unmarshal(event.Object, o, lenient()); err != nil {
			return lw.unreachable(err)
		}
		lw.version = o.meta().Version
		if event.Type != "BOOKMARK" {
			lw.send(change{resource: lw.resource, object: o, deleted: event.Type == "DELETED"})
		}
	}
}

// errorKeeper tells a stream that broke from one that could not be decoded.
type errorKeeper struct {
	io.Reader
	err error
}

func (k *errorKeeper) Read(p []byte) (int, error) {
	n, err := k.Reader.Read(p)
	if n == 0 { // an error that comes with data comes again
		k.err = err
	}
	return n, err
}
