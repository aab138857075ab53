package ui

import (
	"context"
	"errors"
	"testing"

	"jtop/model"
)

type fakeModels struct {
	opened map[string]*fakeSource
	// hold, if set, keeps Open waiting until it is closed.
	hold chan struct{}
}

func newFakeModels() *fakeModels { return &fakeModels{opened: map[string]*fakeSource{}} }

func (*fakeModels) List(_ context.Context, update func([]model.Summary)) {
	list := []model.Summary{
		{Controller: "lab", Owner: "admin", Name: "test"}, {Controller: "prod", Owner: "admin", Name: "cos"},
		{Controller: "prod", Owner: "admin", Name: "openstack"},
	}
	update(list)
	list[0].Trouble = "no endpoint answered"
	list[1].Status, list[1].Units, list[1].Cloud = "available", 2, "microk8s/localhost"
	list[2].Status, list[2].Machines, list[2].Units, list[2].Cloud = "available", 8, 10, "maas/default"
	update(list)
}

func (m *fakeModels) Open(_ context.Context, name string) (Source, error) {
	if m.hold != nil {
		<-m.hold
	}
	if name != "prod:admin/cos" {
		return nil, errors.New("cannot reach " + name)
	}
	m.opened[name] = newFakeSource(kubernetesModel())
	return m.opened[name], nil
}

func TestSwitchingModels(t *testing.T) {
	inBubble(t, "leaves nothing behind", func(t *testing.T) {
		s := show(t, troubledModel(), Options{Models: newFakeModels(), Yes: true})
		s.fake.holdActs = make(chan struct{})
		s.keys("/ n o v a enter r f space")
		s.keys(": c o s enter")
		if s.fake.closes != 1 || s.fake.watching.Err() == nil {
			t.Errorf("the old source was closed %d times, and its context ended with %v", s.fake.closes, s.fake.watching.Err())
		}
		close(s.fake.holdActs)
		s.publish()
		s.fake.locked(func() { s.fake.failure = errors.New("closed") })
		s.publish()

		fresh := show(t, nil, Options{Models: newFakeModels()})
		fresh.keys("down enter")
		if s.text() != fresh.text() || s.title() != fresh.title() || s.quits > 0 {
			t.Errorf("after the switch:\n%s\nopened first:\n%s", s.text(), fresh.text())
		}
	})
	inBubble(t, "keeps the old model if the new one cannot be opened", func(t *testing.T) {
		s := show(t, troubledModel(), Options{Models: newFakeModels()})
		s.keys(": l a b enter")
		s.shows("cannot reach lab:admin/test")
		s.keys("esc esc")
		s.put(startedMachine("3"))
		s.shows("machines 4/5")
	})
	inBubble(t, "closes a model that opens after the user has left", func(t *testing.T) {
		models := newFakeModels()
		models.hold = make(chan struct{})
		s := show(t, troubledModel(), Options{Models: models})
		s.keys(": c o s enter esc esc")
		close(models.hold)
		s.settle()
		s.shows("prod:admin/openstack")
		if closes := models.opened["prod:admin/cos"].closes; closes != 1 {
			t.Errorf("it was closed %d times", closes)
		}
	})
	inBubble(t, "returns to the list when a chosen model fails", func(t *testing.T) {
		models := newFakeModels()
		s := show(t, nil, Options{Models: models})
		s.shows("lab:admin/test", "no endpoint answered")
		s.keys("down enter")
		s.shows("web/0")
		s.fake = models.opened["prod:admin/cos"]
		s.fake.locked(func() { s.fake.failure = errors.New("the password was rejected") })
		s.publish()
		s.shows("the password was rejected", "lab:admin/test")
		s.lacks("web/0")
		s.keys("q")
		if s.quits != 1 || s.fake.closes != 1 {
			t.Errorf("q with no model gave %d quits, after %d closes", s.quits, s.fake.closes)
		}
	})
}
