package watch

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"jtop/internal/juju"
	"jtop/model"
)

const (
	// A hook that is retried every five minutes fills a short history in four hours, and a long one in three days.
	shortHistory, longHistory = 100, 2000
	// backdatedAtOnce entities are asked about without a rest, and at most backdatedPerRound after each full status.
	backdatedAtOnce, backdatedPerRound = 32, 128
)

// backdate looks up, after each full status, when the episodes that were under way before jtop saw them began.
func (s *jujuSource) backdate(ctx context.Context, b backend, rounds <-chan struct{}) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-rounds:
		}
		for i, e := range s.undated() {
			started := time.Now()
			err := s.backdateOne(ctx, b, e.Key)
			// A later connection may get an answer where this one has ended or is restricted.
			if ctx.Err() != nil || b.cause() != nil || errors.Is(err, errors.ErrUnsupported) || errors.Is(err, juju.ErrTemporary) {
				s.backdated.open()
				return
			}
			s.asked[e.Key] = true // also after a refusal: the age then stays a minimum
			if i >= backdatedAtOnce && !sleep(ctx, restFactor*time.Since(started)) {
				return
			}
		}
		s.backdated.open()
	}
}

// undated lists the entities to ask about next, worst and then oldest first.
func (s *jujuSource) undated() []*model.Entity {
	snap := s.feed.current()
	for key := range s.asked {
		if e := snap.Get(key); e == nil || !e.Timer.AtLeast {
			delete(s.asked, key)
		}
	}
	var undated []*model.Entity
	for e := range snap.All() {
		// A unit that is running a hook is getting on, unless it has been at it for long.
		busy := e.Agent.Value == "executing" && snap.Meta.Clock(time.Now()).Sub(e.Timer.Start) < time.Minute
		if e.Timer.AtLeast && e.Timer.Lost.IsZero() && !s.asked[e.Key] && !busy && (e.Kind == model.Unit || e.ProvisioningFailed()) {
			undated = append(undated, e)
		}
	}
	slices.SortStableFunc(undated, func(a, b *model.Entity) int {
		return cmp.Or(cmp.Compare(b.Condition(), a.Condition()), a.Timer.Start.Compare(b.Timer.Start))
	})
	return undated[:min(len(undated), backdatedPerRound)]
}

func (s *jujuSource) backdateOne(ctx context.Context, b backend, key model.Key) error {
	for _, size := range []int{shortHistory, longHistory} {
		changes, err := s.readHistory(ctx, b, key, historyKinds(key.Kind)[:1], size)
		if err != nil {
			return err
		}
		exact := true
		s.feed.update(func(b *model.Builder, _ time.Time) {
			b.Backdate(key, changes)
			if e := b.Get(key); e != nil {
				exact = !e.Timer.AtLeast
			}
		})
		if exact || len(changes) < size {
			break
		}
	}
	return nil
}

// historyKinds lists an entity's histories, first the one that dates its episode.
func historyKinds(kind model.Kind) []juju.HistoryKind {
	switch kind {
	case model.Unit:
		return []juju.HistoryKind{juju.HistoryUnit}
	case model.Machine:
		return []juju.HistoryKind{juju.HistoryMachineInstance, juju.HistoryMachineAgent}
	case model.Container:
		return []juju.HistoryKind{juju.HistoryContainerInstance, juju.HistoryContainerAgent}
	case model.Application:
		return []juju.HistoryKind{juju.HistoryApplication}
	case model.SAAS:
		return []juju.HistoryKind{juju.HistorySAAS}
	}
	return nil
}

func (s *jujuSource) readHistory(ctx context.Context, b backend, key model.Key, kinds []juju.HistoryKind, size int) ([]model.Change, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	var changes []model.Change
	for _, kind := range kinds {
		entries, err := b.history(ctx, kind, tagOf(key), size)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			changes = append(changes, model.Change{
				Field:  fieldOf(cmp.Or(entry.Kind, kind)),
				Status: model.Status{Value: model.Clean(entry.Status), Message: model.Clean(entry.Message), Since: entry.Since.Time},
			})
		}
	}
	slices.SortStableFunc(changes, func(a, b model.Change) int { return a.Since.Compare(b.Since) })
	return changes, nil
}

func fieldOf(kind juju.HistoryKind) model.Field {
	switch kind {
	case juju.HistoryUnitAgent, juju.HistoryMachineAgent, juju.HistoryContainerAgent:
		return model.AgentField
	case juju.HistoryMachineInstance, juju.HistoryContainerInstance:
		return model.InstanceField
	}
	return model.WorkloadField
}

func tagOf(key model.Key) string {
	switch {
	case key.Kind.IsMachine():
		return juju.MachineTag(key.ID)
	case key.Kind == model.Unit:
		return juju.UnitTag(key.ID)
	}
	return juju.ApplicationTag(key.ID)
}

// History returns an entity's latest statuses, oldest first.
func (s *Session) History(ctx context.Context, key model.Key) ([]model.Change, error) {
	kinds := historyKinds(key.Kind)
	if len(kinds) == 0 {
		return nil, errors.New("jtop reads no status history for a " + string(key.Kind))
	}
	b, err := s.backend()
	if err != nil {
		return nil, err
	}
	return s.juju.readHistory(ctx, b, key, kinds, shortHistory/2)
}
