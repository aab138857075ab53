package model

// CharmFacts is what an application's charm declares. It holds no configuration value.
type CharmFacts struct {
	// URL is the Entity.CharmURL that was asked about.
	URL       string
	Endpoints []CharmEndpoint
	Options   []CharmOption
	Actions   []CharmAction
}

// CharmEndpoint is an endpoint that a charm declares.
type CharmEndpoint struct {
	Name, Interface string
	Role            Role
	// Limit is the most relations that it takes; 0 is no limit.
	Limit int
	// ContainerScope marks the endpoint by which a subordinate is placed.
	ContainerScope bool
}

// CharmOption is a configuration option.
type CharmOption struct {
	Name, Type, Description string
	// Source is "user", "default" or "unset", as Juju has it. It is empty if that has not been read.
	Source string
}

// CharmAction is an action that a charm offers.
type CharmAction struct{ Name, Description string }

// SetCharmFacts gives an application its charm's facts, or with nil takes them away. It does nothing if the
// application has gone, or has another charm by now.
func (b *Builder) SetCharmFacts(key Key, facts *CharmFacts) {
	prev, facts := b.Get(key), facts.cleaned()
	if prev == nil || facts != nil && facts.URL != prev.CharmURL {
		return
	}
	next := *prev
	next.CharmFacts = facts
	b.set(&next)
}

// keptCharmFacts are prev's, unless the charm has changed.
func keptCharmFacts(prev, next *Entity) *CharmFacts {
	if prev == nil || prev.CharmURL != next.CharmURL {
		return nil
	}
	return prev.CharmFacts
}

func (f *CharmFacts) cleaned() *CharmFacts {
	if f == nil {
		return nil
	}
	return &CharmFacts{
		URL: Clean(f.URL),
		Endpoints: cleanEach(f.Endpoints, func(e CharmEndpoint) CharmEndpoint {
			e.Name, e.Interface, e.Role = Clean(e.Name), Clean(e.Interface), Role(Clean(string(e.Role)))
			return e
		}),
		Options: cleanEach(f.Options, func(o CharmOption) CharmOption {
			return CharmOption{Clean(o.Name), Clean(o.Type), Clean(o.Description), Clean(o.Source)}
		}),
		Actions: cleanEach(f.Actions, func(a CharmAction) CharmAction {
			return CharmAction{Clean(a.Name), Clean(a.Description)}
		}),
	}
}
