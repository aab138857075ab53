package replace

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose"
	"jtop/model"
)

// Controller is the calls that a replacement makes. The error of one that was sent and never answered is ErrNoReply.
type Controller interface {
	// Status asks for a full status now. It fails if a machine, application, unit or storage in it is unreadable.
	Status(ctx context.Context) (Model, error)
	// CanPreviewRemoval is false before Juju 3.1, where a dry run really removes.
	CanPreviewRemoval() bool
	PreviewRemoval(ctx context.Context, machine string) (Removal, error)
	// AddUnit adds one unit, and returns its name.
	AddUnit(ctx context.Context, app string, to Placement) (string, error)
	ForceRemove(ctx context.Context, machine string) (Removal, error)
}

// Placement says where a unit goes. With neither field set, Juju finds it a machine.
type Placement struct {
	// NewContainerOn is the id of a host, and Machine that of a machine or container that exists.
	NewContainerOn, Machine string
}

// Removal is what goes with a machine, as the controller lists it.
type Removal struct {
	Units, Storage []string
	Containers     int
}

// Run replaces a target, which is as the user saw it. The error is a *Stop. No error means that the new units exist
// and that the removal has begun.
func Run(ctx context.Context, c Controller, target Target) (Progress, error) {
	r := run{controller: c, target: target}
	for _, step := range []func(context.Context) error{r.check, r.preview, r.addUnits, r.confirm, r.remove} {
		if err := step(ctx); err != nil {
			return r.progress, &Stop{Target: target, Progress: r.progress, Cause: err}
		}
	}
	return r.progress, nil
}

type run struct {
	controller Controller
	target     Target
	// first is the status from before anything was added.
	first    Model
	progress Progress
}

func (r *run) check(ctx context.Context) error {
	asked := time.Now()
	var err error
	r.first, err = r.status(ctx)
	if err != nil {
		return err
	}
	now, err := Check(r.first, r.target.Machine)
	if err != nil {
		return err
	}
	if err := r.checkSameUnits(now.Units); err != nil {
		return err
	}
	return r.checkTimeLeft(ctx, time.Since(asked))
}

func (r *run) checkSameUnits(units []string) error {
	if !slices.Equal(units, r.target.Units) {
		return fmt.Errorf("%s now holds %s", diagnose.Name(r.target.Machine), listed(units))
	}
	return nil
}

// checkTimeLeft keeps a slow controller from being left with spare units. It allows each status twice its time.
func (r *run) checkTimeLeft(ctx context.Context, forStatus time.Duration) error {
	statuses := time.Duration(min(len(r.target.Units), 2))
	if deadline, limited := ctx.Deadline(); limited && time.Until(deadline) < 2*statuses*forStatus {
		return fmt.Errorf("a status takes %s here, too long to finish in time: run the commands yourself",
			forStatus.Round(time.Second))
	}
	return nil
}

// preview also meets a block on removals, or a lack of access, before anything is added.
func (r *run) preview(ctx context.Context) error {
	if !r.controller.CanPreviewRemoval() {
		return nil
	}
	removal, err := r.controller.PreviewRemoval(ctx, r.target.Machine.ID)
	switch {
	case err != nil:
		return fmt.Errorf("the dry run of the removal failed: %w", err)
	case len(removal.Storage) > 0:
		return fmt.Errorf("the dry run lists the storage %s, which a new unit would not get", listed(removal.Storage))
	case removal.Containers > 0:
		return fmt.Errorf("the dry run lists %s", diagnose.Count(removal.Containers, "container"))
	case !slices.Equal(slices.Sorted(slices.Values(removal.Units)), slices.Sorted(slices.Values(r.target.Units))):
		return fmt.Errorf("the dry run lists %s, and not %s", listed(removal.Units), listed(r.target.Units))
	}
	return nil
}

func (r *run) addUnits(ctx context.Context) error {
	if err := r.addUnit(ctx, r.target.Units[0], Placement{NewContainerOn: r.target.Machine.Host().ID}); err != nil {
		return err
	}
	if len(r.target.Units) == 1 {
		return nil // the last status will tell its machine
	}
	if err := r.confirm(ctx); err != nil {
		return err
	}
	for _, old := range r.target.Units[1:] {
		if err := r.addUnit(ctx, old, Placement{Machine: r.progress.Machine.ID}); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) addUnit(ctx context.Context, old string, to Placement) error {
	app := diagnose.AppOf(old)
	unit, err := r.controller.AddUnit(ctx, app, to)
	switch {
	case err == nil:
		r.progress.Added = append(r.progress.Added, unit)
		return nil
	case errors.Is(err, model.ErrOutcomeUnknown):
		r.progress.MayHaveAdded = app
		return err
	}
	r.progress.Unplaced = r.findUnplaced(ctx, app)
	return fmt.Errorf("adding a unit of %s failed: %w", app, err)
}

// findUnplaced looks for a unit that Juju added and then could not place, which it reports as a plain failure.
func (r *run) findUnplaced(ctx context.Context, app string) string {
	now, err := r.controller.Status(ctx)
	if err != nil {
		return ""
	}
	for _, key := range now.Children(model.Key{}) {
		if key.Kind == model.Unit && diagnose.AppOf(key.ID) == app && r.first.Get(key) == nil {
			return key.ID
		}
	}
	return ""
}

// confirm checks afresh that the old machine is as it was, and that the units added so far are on another.
func (r *run) confirm(ctx context.Context) error {
	now, err := r.status(ctx)
	if err != nil {
		return err
	}
	errOfNew := r.findNewMachine(now) // first, so that any stop can name it
	units, err := unstartedUnits(now, r.target.Machine)
	if err != nil {
		return err
	}
	if err := r.checkSameUnits(units); err != nil {
		return err
	}
	return errOfNew
}

func (r *run) findNewMachine(now Model) error {
	for _, name := range r.progress.Added {
		unit := now.Get(model.Key{Kind: model.Unit, ID: name})
		if unit == nil || unit.Dying {
			return fmt.Errorf("the new unit %s is being removed, or has gone", name)
		}
		machine := now.Get(unit.Parent)
		if machine == nil || machine.Dying {
			return fmt.Errorf("the new unit %s has no machine to stay on", name)
		}
		if r.progress.Machine.IsZero() {
			r.progress.Machine = machine.Key
		}
	}
	return nil
}

func (r *run) remove(ctx context.Context) error {
	removal, err := r.controller.ForceRemove(ctx, r.target.Machine.ID)
	r.progress.Storage = removal.Storage
	r.progress.MayHaveRemoved = errors.Is(err, model.ErrOutcomeUnknown)
	return err
}

func (r *run) status(ctx context.Context) (Model, error) {
	now, err := r.controller.Status(ctx)
	if err != nil {
		return Model{}, fmt.Errorf("reading the status failed: %w", err)
	}
	return now, nil
}

func listed(names []string) string {
	if len(names) == 0 {
		return "no units"
	}
	return strings.Join(names, ", ")
}
