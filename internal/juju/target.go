package juju

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Target is what to connect to. Get one from a Store.
type Target struct {
	Controller Controller
	// Model is zero for the controller itself. A name with no UUID is a model that the store has
	// not cached: Connect asks the controller for it.
	Model Model

	account account
	store   *Store
}

// String is the target as `juju -m` takes it, or the controller's name if there is no model.
func (t Target) String() string {
	if t.Model.Name == "" {
		return t.Controller.Name
	}
	return t.Controller.Name + ":" + t.Model.Name
}

// Select chooses a model as the juju command does, from the values of -m and -c (either may be ""),
// JUJU_MODEL, JUJU_CONTROLLER and the store's current entries.
// With ErrBootstrapping and ErrNoModel the target's Controller is still filled in.
func (s *Store) Select(modelFlag, controllerFlag string) (Target, error) {
	controller, name := splitModel(cmp.Or(modelFlag, s.getenv("JUJU_MODEL")))
	if controller != "" && controllerFlag != "" && controller != controllerFlag {
		source := "-m"
		if modelFlag == "" {
			source = "JUJU_MODEL"
		}
		return Target{}, conflict(source, controller, "-c", controllerFlag)
	}
	target, err := s.SelectController(cmp.Or(controller, controllerFlag))
	if target.store == nil {
		return target, err
	}
	name = cmp.Or(name, target.Controller.CurrentModel)
	if name == "" {
		if err != nil {
			return target, err
		}
		next := "list them with `juju models`, then choose one with -m or `juju switch`"
		if known := modelNames(target.Controller.Models); len(known) > 0 {
			next = "choose one with -m or `juju switch`: " + listNames(known)
		}
		return target, fail(ErrNoModel, fmt.Sprintf("controller %q has no current model", target.Controller.Name), next)
	}
	model, findErr := findModel(target.Controller.Models, name, target.account.User)
	target.Model = model
	return target, cmp.Or(err, findErr)
}

// SelectController targets a controller itself, for listing its models. "" is the current one.
// With ErrBootstrapping the target is still filled in.
func (s *Store) SelectController(name string) (Target, error) {
	known := slices.Sorted(maps.Keys(s.controllers))
	if name == "" {
		ofModel, _ := splitModel(s.getenv("JUJU_MODEL"))
		named := s.getenv("JUJU_CONTROLLER")
		if ofModel != "" && named != "" && ofModel != named {
			return Target{}, conflict("JUJU_MODEL", ofModel, "JUJU_CONTROLLER", named)
		}
		name = cmp.Or(ofModel, named, s.CurrentController)
	}
	if name == "" {
		next := "choose one with -c or `juju switch`: " + listNames(known)
		return Target{}, fail(ErrNoController, "there is no current controller", next)
	}
	controller, ok := s.controllers[name]
	if !ok {
		cause := fmt.Sprintf("controller %q is not in %s", name, s.Dir)
		return Target{}, fail(ErrUnknownController, cause, Suggest(name, known, "controllers"))
	}
	target := Target{Controller: controller, account: s.accounts[name], store: s}
	target.account.User = strings.TrimSuffix(target.account.User, "@local")
	return target, controller.checkBootstrapped()
}

// Reload rereads the store for new endpoints and credentials. The model stays the same,
// whatever `juju switch` has done since.
func (t Target) Reload() (Target, error) {
	store, err := LoadStore(t.store.getenv)
	if err != nil {
		return t, err
	}
	fresh, err := store.SelectController(t.Controller.Name)
	if fresh.store == nil {
		return t, err
	}
	fresh.Model = t.Model
	return fresh, err
}

// Store returns the store that the target came from.
func (t Target) Store() *Store { return t.store }

func (c Controller) checkBootstrapped() error {
	if len(c.Endpoints) > 0 || c.Proxy != nil {
		return nil
	}
	const format = "controller %q has no API endpoints yet: its bootstrap is under way, or was interrupted"
	return fail(ErrBootstrapping, fmt.Sprintf(format, c.Name), "wait for `juju bootstrap` to finish")
}

func conflict(source, controller, otherSource, other string) error {
	cause := fmt.Sprintf("%s names controller %q but %s names %q", source, controller, otherSource, other)
	return fail(ErrAmbiguous, cause, "drop one of them")
}

func splitModel(identifier string) (controller, model string) {
	if controller, model, found := strings.Cut(identifier, ":"); found {
		return controller, model
	}
	return "", identifier
}

const minUUIDPrefix = 6

// findModel matches by name, then by UUID prefix. With no match it returns the name alone.
func findModel(models []Model, identifier, user string) (Model, error) {
	owner, name, qualified := strings.Cut(identifier, "/")
	if !qualified {
		owner, name = user, identifier
	}
	owner = strings.TrimSuffix(owner, "@local")
	// Early 4.0 builds store al@corp.com as al-corp-com.
	flattened := strings.NewReplacer("@", "-", ".", "-", "+", "-").Replace(owner)
	for _, spelling := range []string{owner, flattened} {
		if i := slices.IndexFunc(models, func(m Model) bool { return m.Name == spelling+"/"+name }); i >= 0 {
			return models[i], nil
		}
	}
	var matches []Model
	for _, model := range models {
		if len(identifier) >= minUUIDPrefix && strings.HasPrefix(model.UUID, identifier) {
			matches = append(matches, model)
		}
	}
	if len(matches) == 0 {
		return Model{Name: identifier}, nil
	}
	if slices.ContainsFunc(matches, func(m Model) bool { return m.UUID != matches[0].UUID }) {
		cause := fmt.Sprintf("%q starts the UUIDs of %s", identifier, listNames(modelNames(matches)))
		return Model{}, fail(ErrAmbiguous, cause, "give the name, or more of the UUID")
	}
	return matches[0], nil
}

func modelNames(models []Model) []string {
	var names []string
	for _, model := range models {
		names = append(names, model.Name)
	}
	return names
}

// Suggest offers the names nearest to a mistyped one or, if none is near, all of them.
func Suggest(typed string, known []string, plural string) string {
	bare := func(name string) string { return strings.ToLower(name[strings.IndexByte(name, '/')+1:]) }
	want := bare(typed)
	distance := map[string]int{}
	for _, name := range known {
		d := levenshtein.ComputeDistance(want, bare(name))
		isTypo := d <= min(2, (len(want)+1)/2)
		isPart := len(want) >= 3 && strings.Contains(bare(name), want)
		if isTypo || isPart {
			distance[name] = d
		}
	}
	near := slices.SortedFunc(maps.Keys(distance), func(a, b string) int {
		return cmp.Or(cmp.Compare(distance[a], distance[b]), cmp.Compare(a, b))
	})
	switch {
	case len(near) > 0:
		return "did you mean " + strings.Join(near[:min(len(near), 3)], " or ") + "?"
	case len(known) > 0:
		return "known " + plural + ": " + listNames(known)
	}
	return "`juju " + plural + "` lists them"
}

func listNames(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
