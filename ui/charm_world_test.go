package ui

import (
	"context"
	"fmt"
	"slices"

	"jtop/internal/action"
	"jtop/internal/inspect"
	"jtop/model"
)

// What a blocked charm says, and so which fixes it gets.
const (
	needsRelation = "Missing relations: cache"
	needsOption   = "Missing required config: site-name"
	needsAction   = "Run the init action to continue"
	needsEither   = "Missing relation cache, and config site-name is not set"
)

// The secrets of the fake charm. None may be on screen unasked.
const (
	secretValue   = "hunter2-value"
	secretDefault = "hunter2-default"
	secretResult  = "hunter2-result"
)

func blockedOn(message string) func() *model.Builder {
	return func() *model.Builder { return charmModel(message) }
}

// charmModel has the application web, which is blocked, and memcached, which it could be related to.
func charmModel(message string) *model.Builder {
	web, memcached := application("web", "blocked"), application("memcached", "active")
	web.CharmURL, memcached.CharmURL = "ch:web-1", "ch:memcached-1"
	web.Endpoints, memcached.Endpoints = []model.Endpoint{{Name: "cache"}}, []model.Endpoint{{Name: "cache"}}
	leader := unit("web/0", "0", "idle", "blocked", message)
	leader.Leader = true
	b := liveModel(startedMachine("0"), web, memcached, leader, readyUnit("web/1", "0"), readyUnit("memcached/0", "0"))

	facts := &model.CharmFacts{
		URL: web.CharmURL, Endpoints: []model.CharmEndpoint{{Name: "cache", Interface: "memcache", Role: model.Requirer}},
	}
	charm := newFakeCharm()
	for _, o := range charm.options {
		facts.Options = append(facts.Options, model.CharmOption{Name: o.Name, Type: o.Type, Source: o.Source})
	}
	for _, a := range charm.actions {
		facts.Actions = append(facts.Actions, model.CharmAction{Name: a.Name})
	}
	b.SetCharmFacts(web.Key, facts)
	b.SetCharmFacts(memcached.Key, &model.CharmFacts{
		URL:       memcached.CharmURL,
		Endpoints: []model.CharmEndpoint{{Name: "cache", Interface: "memcache", Role: model.Provider}},
	})
	return b
}

// elevenContainers never started, and each holds up a unit.
func elevenContainers() *model.Builder {
	entities := []model.Entity{startedMachine("1")}
	for i := range 11 {
		container, app := fmt.Sprint("1/lxd/", i), fmt.Sprintf("openstack-service-%c", 'a'+i)
		entities = append(entities, failedMachine(container, imageMismatch), application(app, "waiting"),
			unit(app+"/0", container, "allocating", "waiting", "waiting for machine"))
	}
	return liveModel(entities...)
}

// fakeCharm is what a fakeSource answers on request, for any application.
type fakeCharm struct {
	options []inspect.Option
	actions []inspect.Action
	task    inspect.Task
	sides   []inspect.Side
	err     error
	// hold, if set, keeps a task's answer back until it is closed.
	hold chan struct{}
}

func newFakeCharm() fakeCharm {
	value, least := inspect.NewValue, 1.0
	return fakeCharm{
		options: []inspect.Option{
			{Name: "admin-password", Type: "string", Source: "user", Value: value(secretValue),
				Default: value(secretDefault), HasDefault: true, Description: "What the administrator logs in with."},
			{Name: "debug", Type: "boolean", Source: "default", Value: value("false"), Default: value("false"),
				HasDefault: true, Description: "Log more."},
			{Name: "motd", Type: "string", Source: "user", Value: value("Welcome\n\t\x1b[2J\u202eto the site\n")},
			{Name: "port", Type: "int", Source: "user", Value: value("8080"), Default: value("80"), HasDefault: true,
				Description: "Where it listens."},
			{Name: "site-name", Type: "string", Source: "unset", Description: "The name that visitors see."},
		},
		actions: []inspect.Action{
			{Name: "backup", Description: "Copy the site."},
			{Name: "init", Description: "Prepare the site for its first visitor.", Parameters: []inspect.Parameter{
				{Name: "token", Type: "string", Required: true, Description: "From the provider."},
				{Name: "copies", Type: "integer", Minimum: &least, Default: value("2"), HasDefault: true},
				{Name: "mode", Type: "string", Choices: []string{"quick", "full"}},
			}},
		},
		task: inspect.Task{
			Unit: "web/0", Status: "completed",
			Log: []inspect.TaskLine{{Time: now(), Text: value("connecting with password=hunter2-log \x1b[2J")}},
			Results: []inspect.Entry{
				{Key: "pages", Value: value("12")}, {Key: "root-password", Value: value(secretResult)},
			},
		},
	}
}

func (f *fakeSource) Inspector() inspect.Reader { return fakeReader{source: f} }

func (f *fakeSource) ActWithResult(ctx context.Context, a model.Action) (string, error) {
	err := f.Act(ctx, a)
	if err == nil && a.Verb == action.RunAction {
		return "7", nil
	}
	return "", err
}

type fakeReader struct {
	inspect.Reader
	source *fakeSource
}

func (r fakeReader) charm() (charm fakeCharm) {
	r.source.locked(func() { charm = r.source.charm })
	return charm
}

func (r fakeReader) Options(context.Context, string) ([]inspect.Option, error) {
	return slices.Clone(r.charm().options), r.charm().err
}

func (r fakeReader) Actions(context.Context, string) ([]inspect.Action, error) {
	return r.charm().actions, r.charm().err
}

func (r fakeReader) Task(ctx context.Context, _ string) (inspect.Task, error) {
	if hold := r.charm().hold; hold != nil {
		select {
		case <-hold:
		case <-ctx.Done():
			return inspect.Task{}, ctx.Err()
		}
	}
	return r.charm().task, r.charm().err
}

func (s *screen) changeCharm(change func(*fakeCharm)) {
	s.fake.locked(func() { change(&s.fake.charm) })
}

func (s *screen) setLink(state model.LinkState) {
	s.fake.Meta.Link = model.Link{State: state, Since: now(), Polled: now()}
	s.publish()
}

// sent checks that just one action was sent, and one of its parameters.
func (s *screen) sent(param, want string) {
	s.t.Helper()
	if len(s.fake.sent) != 1 || s.fake.sent[0].Params[param] != want {
		s.t.Fatalf("sent %q, want one with %s %q:\n%s", s.fake.sent, param, want, s.text())
	}
}

func fixScenes() []scene {
	return []scene{
		{name: "fix-list", model: blockedOn(needsEither), keys: "x"},
		{name: "fix-prompt", model: blockedOn(needsRelation), keys: "x"},
		{name: "replace-prompt", model: elevenContainers, keys: "3 x"},
		{name: "options", model: blockedOn(needsOption), keys: "x"},
		{name: "option-in-full", model: blockedOn(needsOption), keys: "c k k v"},
		{name: "option-form", model: blockedOn(needsOption), keys: "c k enter x enter"},
		{name: "actions", model: blockedOn(needsAction), keys: "x"},
		{name: "action-form", model: blockedOn(needsAction), keys: "x enter a b c tab 0 enter"},
		{name: "task", model: blockedOn(needsAction), keys: "x enter q q q enter y"},
	}
}
