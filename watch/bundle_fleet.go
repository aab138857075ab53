package watch

import (
	"context"
	"errors"
	"slices"
	"time"

	"jtop/internal/bundle"
	"jtop/internal/monitor"
	"jtop/internal/monitor/fleet"
)

// BundledFleet holds all of a bundle's models, each as OpenBundled shows it.
func BundledFleet(ctx context.Context, b *bundle.Bundle, asOf time.Time, options monitor.Options) *fleet.Fleet {
	return fleet.Start(ctx, bundleDirectory{b, asOf}, options)
}

// bundleDirectory is a fleet.Directory with one nameless controller, whose models never change.
type bundleDirectory struct {
	bundle *bundle.Bundle
	asOf   time.Time
}

func (d bundleDirectory) Cached() []fleet.Listing {
	listing := fleet.Listing{Asked: true}
	for _, m := range d.bundle.Models {
		listing.Models = append(listing.Models, fleet.Listed{Name: ListedName(m)})
	}
	return []fleet.Listing{listing}
}

func (bundleDirectory) Run(context.Context, func(fleet.Listing)) {}

func (d bundleDirectory) Open(_ string, listed fleet.Listed, _ bool) (fleet.Session, error) {
	i := slices.IndexFunc(d.bundle.Models, func(m *bundle.Model) bool { return ListedName(m) == listed.Name })
	return bundledMember{OpenBundled(d.bundle, d.bundle.Models[i], d.asOf)}, nil
}

func (bundleDirectory) LogIn(context.Context, string) error { return errors.ErrUnsupported }

func (bundleDirectory) NoMatch() error { return nil }

// bundledMember is never read again, so it has no pace to set.
type bundledMember struct{ *BundledSession }

func (bundledMember) SetOnScreen(bool) {}

func (bundledMember) SetIll(bool) {}

func (bundledMember) Cancel() {}
