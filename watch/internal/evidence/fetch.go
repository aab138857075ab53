package evidence

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/logscan"
	"jtop/internal/juju"
	"jtop/model"
	"jtop/watch/internal/logs"
)

const (
	// tailLines is how much of each unit's log is asked for.
	tailLines = 1000
	// A server may ignore that, as older JIMM does. Then no more than this is read.
	maxLogRecords = 50_000
	maxLogBytes   = 16 << 20
	// Such a server never ends its reply either. It is over when it has reached every failure, and is silent for so long.
	silenceAtEnd = time.Second
	// charmContainer is where a unit's agent runs in its pod.
	charmContainer = "charm"
)

var (
	errHugeLog = fmt.Errorf("it is over the limit of %d lines or %d MiB", maxLogRecords, maxLogBytes>>20)
	errAtEnd   = errors.New("the log has been read to its end")
)

// logFetcher reads the ends of failed units' logs.
type logFetcher struct {
	caller
	controller LogReader
	pods       PodReader
}

// finding is what a log says of a unit. final says that the log reaches the failure, so it will say no more.
type finding struct {
	unit      *failedUnit
	exception *model.Exception
	final     bool
}

// fetch asks the controller about all of a hook's unread samples at once, and then the pods of those that are left.
// It returns an error only if that has cost a unit its exception.
func (l *logFetcher) fetch(ctx context.Context, f *failingHook) ([]finding, error) {
	var read []*unitLog
	for _, u := range f.unread() {
		read = append(read, &unitLog{unit: u})
	}
	if f.logsLeft > 0 {
		f.logErr = l.readController(ctx, f, read)
		if wasNotSent(f.logErr) {
			return nil, f.logErr
		}
		f.logsLeft--
		if f.logErr != nil && !isTransient(f.logErr) {
			f.logsLeft = 0
		}
	}
	var findings []finding
	var failure error
	for _, log := range read {
		found, err := log.finding(f.logErr), f.logErr
		if found.exception == nil && f.podsLeft > 0 {
			f.podsLeft--
			fromPod, podErr := l.readPod(ctx, log.unit)
			found.exception, found.final = fromPod.exception, found.final || fromPod.final
			err = cmp.Or(podErr, err)
		}
		if found.exception == nil && !found.final {
			failure = cmp.Or(failure, err)
		}
		findings = append(findings, found)
	}
	return findings, failure
}

func (l *logFetcher) readController(ctx context.Context, f *failingHook, read []*unitLog) error {
	query := juju.LogQuery{Backlog: tailLines * len(read), NoTail: true}
	for _, log := range read {
		query.Entities = append(query.Entities, juju.UnitTag(log.unit.ID))
	}
	if f.onKubernetes { // the charm may be a pod-spec one, which a status does not always show
		query.Entities = append(query.Entities, juju.ApplicationTag(f.app))
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	atEnd := time.AfterFunc(silenceAtEnd, func() { cancel(errAtEnd) })
	atEnd.Stop()
	defer atEnd.Stop()
	size := logSize{cancel: cancel}
	err := l.charged(ctx, func(ctx context.Context) error {
		return l.controller.DebugLog(ctx, query, func(r juju.LogRecord) {
			i := slices.IndexFunc(read, func(log *unitLog) bool { return logs.IsOfUnit(r, log.unit.ID) })
			if i < 0 || !size.admits(r.Message) {
				return
			}
			atEnd.Stop()
			read[i].Add(logscan.Record{Time: r.Time.Time, Level: r.Level, Module: r.Module, Message: r.Message})
			if !slices.ContainsFunc(read, (*unitLog).fallsShort) {
				atEnd.Reset(silenceAtEnd)
			}
		})
	})
	if errors.Is(err, errAtEnd) {
		return nil
	}
	return cmp.Or(size.err, err)
}

func (l *logFetcher) readPod(ctx context.Context, u *failedUnit) (finding, error) {
	pod := cmp.Or(u.ProviderID, strings.Replace(u.ID, "/", "-", 1))
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	log, size := unitLog{unit: u}, logSize{cancel: cancel}
	err := l.timed(ctx, func(ctx context.Context) error {
		return l.pods.Tail(ctx, pod, charmContainer, tailLines, func(line model.LogLine) {
			if size.admits(line.Text) {
				log.AddLine(line.Time, line.Text)
			}
		})
	})
	err = cmp.Or(size.err, err)
	return log.finding(err), err
}

// unitLog is one reading of a failed unit's log.
type unitLog struct {
	logscan.HookLog
	unit *failedUnit
}

func (l *unitLog) fallsShort() bool { return !l.Reaches(l.unit.of.hook, failure(l.unit.Entity).Since) }

// finding trusts a log that ended in an error only if it got as far as the failure.
func (l *unitLog) finding(err error) finding {
	found := finding{unit: l.unit, final: !l.fallsShort()}
	if found.final || err == nil {
		found.exception = l.Exception(l.unit.of.hook, failure(l.unit.Entity).Since)
	}
	return found
}

// logSize ends a reply that is too large.
type logSize struct {
	cancel         context.CancelCauseFunc
	records, bytes int
	err            error
}

func (s *logSize) admits(text string) bool {
	s.records++
	s.bytes += len(text)
	if s.records > maxLogRecords || s.bytes > maxLogBytes {
		s.err = errHugeLog
		s.cancel(s.err)
	}
	return s.err == nil
}
