package ui

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"jtop/internal/monitor"
	"jtop/internal/monitor/fleet"
	"jtop/model"
)

// fakeDirectory serves fake sources to a real fleet.
type fakeDirectory struct {
	listings []fleet.Listing
	members  map[string]*fakeMember
	updates  chan fleet.Listing
	starts   int
}

type fakeMember struct {
	*fakeSource
	onScreen atomic.Bool
}

func (m *fakeMember) Whole(ctx context.Context) (*model.Snapshot, error) { return m.Next(ctx, nil) }

func (m *fakeMember) SetOnScreen(on bool) { m.onScreen.Store(on) }

func (*fakeMember) SetIll(bool) {}

func (*fakeMember) Cancel() {}

func newFakeDirectory() *fakeDirectory {
	return &fakeDirectory{members: map[string]*fakeMember{}, updates: make(chan fleet.Listing)}
}

// add takes the models of one controller together.
func (d *fakeDirectory) add(fullName string, b *model.Builder) {
	controller, name, _ := strings.Cut(fullName, ":")
	b.Meta.Controller = controller
	b.Meta.Owner, b.Meta.Name, _ = strings.Cut(name, "/")
	if len(d.listings) == 0 || d.listings[len(d.listings)-1].Controller != controller {
		d.listings = append(d.listings, fleet.Listing{Controller: controller, Asked: true})
	}
	last := &d.listings[len(d.listings)-1]
	last.Models = append(last.Models, fleet.Listed{Name: name})
	d.members[fullName] = &fakeMember{fakeSource: newFakeSource(b)}
}

func (d *fakeDirectory) Cached() []fleet.Listing { return d.listings }

func (d *fakeDirectory) Run(ctx context.Context, update func(fleet.Listing)) {
	for {
		select {
		case listing := <-d.updates:
			update(listing)
		case <-ctx.Done():
			return
		}
	}
}

func (d *fakeDirectory) Open(controller string, m fleet.Listed, _ bool) (fleet.Session, error) {
	return d.members[controller+":"+m.Name], nil
}

func (*fakeDirectory) LogIn(context.Context, string) error { return nil }

func (*fakeDirectory) NoMatch() error { return nil }

func (d *fakeDirectory) starter(tb testing.TB) func() (*fleet.Fleet, error) {
	return func() (*fleet.Fleet, error) {
		d.starts++
		return fleet.Start(tb.Context(), d, monitor.Options{Now: now}), nil
	}
}

// change alters one model, and lets the fleet notice.
func (d *fakeDirectory) change(s *screen, name string, alter func(*model.Builder)) {
	alter(d.members[name].Builder)
	d.members[name].publish()
	s.wait(2 * time.Second)
}

func unreachable() *fleet.Trouble {
	return &fleet.Trouble{Kind: fleet.Unreachable, Reason: "no endpoint answered", Since: now().Add(-9 * time.Minute)}
}

func modelWith(entities ...model.Entity) *model.Builder {
	b := model.NewBuilder(model.Meta{Origin: model.FromController, Type: "iaas", Cloud: "maas/default", Version: "3.6.14"})
	for _, e := range entities {
		b.Put(e, now())
	}
	b.Meta.Link = model.Link{State: model.Live, Polled: now()}
	return b
}

func wellModel() *model.Builder {
	return modelWith(startedMachine("0"), unit("web/0", "0", "idle", "active", ""))
}

func unreadModel() *model.Builder {
	return model.NewBuilder(model.Meta{Link: model.Link{State: model.Connecting}})
}

func sealedVault() model.Entity { return unit("vault/0", "0", "idle", "blocked", "Unit is sealed") }

func sealedSAAS(url string) model.Entity {
	return model.Entity{
		Key: model.Key{Kind: model.SAAS, ID: "vault"}, Details: model.Details{Spec: url},
		Workload: status("blocked", "Unit is sealed", time.Minute),
	}
}

// estate has a model of each kind that the list tells apart. main is prod:admin/openstack.
func estate(main *model.Builder) *fakeDirectory {
	d := newFakeDirectory()
	d.add("edge:admin/cos", unreadModel())
	d.add("edge:admin/sensors", unreadModel())
	d.listings[0].Trouble = unreachable()
	d.add("lab:admin/secrets", modelWith(startedMachine("0"), sealedVault()))
	d.add("lab:admin/slow", unreadModel())
	d.add("prod:admin/"+main.Meta.Name, main)
	d.add("prod:admin/web", wellModel())
	d.add("prod:data/keys", modelWith(
		startedMachine("0"), sealedVault(),
		model.Entity{Key: model.Key{Kind: model.Application, ID: "vault"}, App: "vault", Derived: true}))
	d.add("prod:admin/shop", modelWith(sealedSAAS("data/keys.vault")))
	return d
}

func showFleet(t *testing.T, main *model.Builder, o Options) (*screen, *fakeDirectory) {
	name := "prod:admin/" + main.Meta.Name
	d := estate(main)
	o.Fleet = d.starter(t)
	s := show(t, nil, o)
	s.fake = d.members[name].fakeSource
	s.wait(2 * time.Second)
	return s, d
}
