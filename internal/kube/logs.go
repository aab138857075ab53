package kube

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"jtop/internal/clock"
	"jtop/model"
)

const (
	defaultTail = 200
	// maxResumed bounds how far back a resumed log reaches, for each container.
	maxResumed = 10000
	// restartPoll is how often a container that is not running is tried again. Its runs are at least 10 s apart.
	restartPoll = 2 * time.Second
	maxLogLine  = 16 << 10
)

// LogOptions say where a pod's log begins.
type LogOptions struct {
	// Tail is the number of earlier lines for each container and run; zero means 200.
	Tail int
	// After, if set, replaces Tail: it resumes after the line that had this Time.
	After time.Time
}

// Logs follows all the containers of a pod, through their restarts, and calls deliver with one line at a time.
// Earlier lines come first, in order of time, with the previous run of any container that has restarted.
// It returns when ctx ends or the log cannot be read, with ErrNotFound if the pod is gone. Notices have no Time.
func (c *Cluster) Logs(
	ctx context.Context, namespace, podName string, opts LogOptions, deliver func(model.LogLine),
) error {
	pluginRuns := newTaskGroup(ctx)
	defer pluginRuns.stop()
	client, err := c.connect(pluginRuns.ctx, pluginRuns)
	if err == nil {
		_, err = client.login(ctx)
	}
	if err == nil {
		err = client.followPod(ctx, namespace, podName, opts, deliver)
	}
	return cmp.Or(ctx.Err(), err)
}

// Tail delivers the last lines of one container's present run, and none if it has not started or does not exist.
func (c *Cluster) Tail(
	ctx context.Context, namespace, pod, container string, lines int, deliver func(model.LogLine),
) error {
	pluginRuns := newTaskGroup(ctx)
	defer pluginRuns.stop()
	client, err := c.connect(pluginRuns.ctx, pluginRuns)
	if err != nil {
		return err
	}
	log := &containerLog{client: client, namespace: namespace, pod: pod, container: container}
	err = log.read(ctx, url.Values{"tailLines": {strconv.Itoa(lines)}}, deliver)
	if errors.Is(err, errBadRequest) || errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func (c *client) followPod(
	ctx context.Context, namespace, name string, opts LogOptions, deliver func(model.LogLine),
) error {
	var p pod
	if err := c.get(ctx, getRequest(namespace, "pod", name), &p); err != nil {
		return err
	}
	var (
		logs    []*containerLog
		earlier []model.LogLine
	)
	for _, container := range p.containers() {
		log := &containerLog{
			client: c, namespace: namespace, pod: name, container: container.Name, last: opts.After, atLast: -1,
		}
		lines, err := log.backlog(ctx, cmp.Or(opts.Tail, defaultTail), p.statusOf(container.Name).Restarts > 0)
		if err != nil {
			return err
		}
		logs, earlier = append(logs, log), append(earlier, lines...)
	}
	slices.SortStableFunc(earlier, func(a, b model.LogLine) int { return a.Time.Compare(b.Time) })
	for _, line := range earlier {
		deliver(line)
	}
	if p.Spec.Node == "" {
		deliver(model.LogLine{Notice: true, Text: "the pod is on no node, so it has no log yet"})
	}
	var oneAtATime sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	for i, log := range logs {
		status := p.statusOf(log.container)
		isInit := i < len(p.Spec.InitContainers)
		if isInit && status.succeeded() {
			continue
		}
		group.Go(func() error {
			return log.follow(ctx, func(line model.LogLine) {
				oneAtATime.Lock()
				defer oneAtATime.Unlock()
				deliver(line)
			})
		})
	}
	return group.Wait()
}

// containerLog remembers how far one container's log has been read. The server resumes only to the second.
type containerLog struct {
	*client
	namespace, pod, container string
	// last is the time of the last line read, and atLast how many lines with that time have been read.
	// A negative atLast means all of them.
	last   time.Time
	atLast int
}

func (l *containerLog) backlog(ctx context.Context, tail int, restarted bool) ([]model.LogLine, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	if !l.last.IsZero() {
		tail = maxResumed
	}
	var lines []model.LogLine
	for _, previous := range []bool{true, false} {
		if previous && !restarted {
			continue
		}
		query := url.Values{"tailLines": {strconv.Itoa(tail)}, "previous": {strconv.FormatBool(previous)}}
		err := l.read(ctx, query, func(line model.LogLine) { lines = append(lines, line) })
		if err != nil && !errors.Is(err, errBadRequest) { // that is the answer for a run that has no log
			return nil, err
		}
	}
	return lines, nil
}

func (l *containerLog) follow(ctx context.Context, deliver func(model.LogLine)) error {
	explained := false
	for {
		err := l.read(ctx, url.Values{"follow": {"true"}, "tailLines": {strconv.Itoa(maxResumed)}}, deliver)
		if err != nil && !errors.Is(err, errBadRequest) {
			return err
		}
		if err != nil && !explained {
			explained = true
			deliver(model.LogLine{Source: model.Clean(l.container), Notice: true, Text: err.Error()})
		}
		if !clock.Sleep(ctx, restartPoll) {
			return ctx.Err()
		}
	}
}

// read delivers the lines that have not been read before.
func (l *containerLog) read(ctx context.Context, query url.Values, deliver func(model.LogLine)) error {
	query.Set("container", l.container)
	query.Set("timestamps", "true")
	if !l.last.IsZero() {
		query.Set("sinceTime", l.last.UTC().Format(time.RFC3339))
	}
	body, err := l.open(ctx, request{
		path: namespacePath(l.namespace, "pods", l.pod, "log"), query: query,
		action: fmt.Sprintf("get the log of pod %q in namespace %q", l.pod, l.namespace),
	})
	if errors.Is(err, errNoContent) {
		return nil
	} else if err != nil {
		return err
	}
	defer body.Close()
	caughtUp, repeats := l.last.IsZero(), l.atLast
	in := bufio.NewReaderSize(body, maxLogLine)
	for {
		raw, err := readLine(in)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return l.unreachable(err)
		}
		stamp, text, _ := strings.Cut(raw, " ")
		at, err := time.Parse(time.RFC3339Nano, stamp)
		alreadyRead := at.Before(l.last) || at.Equal(l.last) && repeats != 0
		switch {
		case err != nil: // the kubelet's own remark, such as that the log has been removed
			continue
		case !caughtUp && alreadyRead:
			if at.Equal(l.last) {
				repeats--
			}
			continue
		case at.Equal(l.last):
			l.atLast++
		case at.After(l.last):
			l.last, l.atLast = at, 1
		}
		caughtUp = true
		deliver(model.LogLine{Time: at, Source: model.Clean(l.container), Text: model.Clean(text)})
	}
}

// readLine cuts a line that does not fit the reader's buffer.
func readLine(in *bufio.Reader) (string, error) {
	start, more, err := in.ReadLine()
	line := string(start)
	if more {
		line += "…"
	}
	for more && err == nil {
		_, more, err = in.ReadLine()
	}
	return line, err
}
