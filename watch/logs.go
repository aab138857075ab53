package watch

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/juju"
	"jtop/internal/kube"
	"jtop/model"
)

// backlog is how many earlier lines a log begins with.
const backlog = 1000

// Logs follows an entity's log until ctx ends, resuming after a drop. An error says why there is no log to be had.
// A failed hook's exception, if the log has it, becomes its unit's Evidence.
func (s *Session) Logs(ctx context.Context, key model.Key, emit func(model.LogLine)) error {
	exceptions := &exceptionFinder{feed: s.feed, unit: key}
	cutOff := false // said once for each outage
	stream, err := s.logStream(key, func(line model.LogLine) { cutOff = false; emit(line) }, exceptions)
	if err != nil {
		return err
	}
	if key.Kind == model.Unit {
		defer exceptions.follow(ctx)()
	}
	timing := s.cluster.options.timing
	for failures := 0; ; failures++ {
		started := time.Now()
		err := stream(ctx)
		switch link := s.feed.current().Meta.Link; {
		case ctx.Err() != nil:
			return nil
		case s.feed.failure() != nil:
			return s.feed.failure()
		case link.State == model.Gone:
			return errors.New(link.Reason)
		case errors.Is(err, errors.ErrUnsupported), errors.Is(err, juju.ErrRejected),
			errors.Is(err, kube.ErrRefused), errors.Is(err, kube.ErrRejected), errors.Is(err, kube.ErrNotFound):
			return err
		case time.Since(started) > timing.lastRetry:
			failures = 0
		}
		if err != nil && !cutOff {
			cutOff = true
			emit(model.LogLine{Notice: true, Text: model.Clean("the log is interrupted (" + brief(err) + "); jtop keeps trying, and carries on from the last line")})
		}
		if !sleep(ctx, timing.backoff(failures)) {
			return nil
		}
	}
}

// logStream returns a function that streams the log once, each time from where the last ended.
func (s *Session) logStream(key model.Key, emit func(model.LogLine), exceptions *exceptionFinder) (func(context.Context) error, error) {
	switch {
	case s.cluster == nil:
		return nil, errors.New("saved data has no logs")
	case key.Kind == model.Pod:
		return s.podLog(strings.TrimPrefix(key.ID, "pod/"), emit)
	}
	log := &debugLog{session: s, key: key, emit: emit, exceptions: exceptions}
	switch e := s.feed.current().Get(key); {
	case key.Kind == model.Container && e != nil && e.Agent.Value != "started" && e.Condition() != model.Lost:
		// Its host provisions it, so that is where the reasons are.
		log.tags = []string{tagOf(key), tagOf(key.Host())}
	case key.Kind == model.Unit || key.Kind.IsMachine():
		log.tags = []string{tagOf(key)}
	case key.Kind == model.Application:
		log.tags = []string{tagOf(key), "unit-" + key.ID + "-*"}
	case key.Kind != model.Model:
		return nil, fmt.Errorf("a %s has no log of its own; choose a unit, machine, application or pod", key.Kind)
	}
	return log.stream, nil
}

func (s *Session) podLog(pod string, emit func(model.LogLine)) (func(context.Context) error, error) {
	place := s.cluster.place()
	if place.Cluster == nil {
		return nil, errors.New("jtop has no access to the pod's cluster")
	}
	var last time.Time
	return func(ctx context.Context) error {
		return place.Cluster.Logs(ctx, place.Namespace, pod, kube.LogOptions{After: last}, func(line model.LogLine) {
			last = maxTime(last, line.Time)
			emit(line)
		})
	}, nil
}

// debugLog follows juju debug-log across connections.
type debugLog struct {
	session    *Session
	key        model.Key
	tags       []string
	emit       func(model.LogLine)
	exceptions *exceptionFinder

	// last is the newest time seen, and atLast the records of that time: a resumed stream sends them again.
	last   time.Time
	atLast []juju.LogRecord
}

func (l *debugLog) stream(ctx context.Context) error {
	b, err := l.session.backend()
	if err != nil {
		return err
	}
	query := juju.LogQuery{Entities: l.tags, Since: l.last}
	if l.last.IsZero() {
		query.Backlog = backlog
	}
	repeats := slices.Clone(l.atLast)
	return b.log(ctx, query, func(r juju.LogRecord) {
		if i := slices.IndexFunc(repeats, func(o juju.LogRecord) bool { return o.Time.Equal(r.Time.Time) && o.Message == r.Message }); i >= 0 {
			repeats = slices.Delete(repeats, i, i+1)
			return
		}
		if r.Time.After(l.last) {
			l.last, l.atLast = r.Time.Time, l.atLast[:0]
		}
		if r.Time.Equal(l.last) && len(l.atLast) < backlog {
			l.atLast = append(l.atLast, r)
		}
		l.deliver(r)
	})
}

func (l *debugLog) deliver(r juju.LogRecord) {
	source := r.Module
	if len(l.tags) != 1 {
		id := juju.TagID(r.Entity)
		if app, _, isUnit := strings.Cut(id, "/"); l.key.Kind == model.Application && isUnit && app != l.key.ID {
			return // "unit-ceph-*" also matches the units of ceph-mon
		}
		source = id + " " + source
	}
	for text := range strings.SplitSeq(strings.TrimRight(r.Message, "\n"), "\n") {
		line := model.LogLine{Time: r.Time.Time, Level: model.Clean(r.Level), Source: model.Clean(source), Text: model.Clean(text)}
		l.emit(line)
		if l.key.Kind == model.Unit {
			l.exceptions.add(line)
		}
	}
}
