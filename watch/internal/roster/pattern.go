package roster

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"jtop/internal/juju"
)

// Pattern chooses models by [controller:][owner/]name. Each part may have a shell's wildcards, and one that is left
// out matches all.
type Pattern struct{ text, controller, owner, name string }

// ParsePattern reads the values of -m and -c, either of which may be "".
func ParsePattern(modelFlag, controllerFlag string) (Pattern, error) {
	p := Pattern{text: modelFlag, controller: controllerFlag, name: modelFlag}
	if controller, rest, found := strings.Cut(p.name, ":"); found {
		if controllerFlag != "" && controller != "" && !matches(controller, controllerFlag) {
			return p, fmt.Errorf("-m names controller %q but -c names %q; drop one of them", controller, controllerFlag)
		}
		p.controller, p.name = cmp.Or(controllerFlag, controller), rest
	}
	if owner, rest, found := strings.Cut(p.name, "/"); found {
		p.owner, p.name = strings.TrimSuffix(owner, "@local"), rest
	}
	for _, part := range []string{p.controller, p.owner, p.name} {
		if _, err := path.Match(part, ""); err != nil {
			return p, fmt.Errorf("cannot read the pattern %q; it may have *, ? and [a-z], as in 'prod:*'", part)
		}
	}
	return p, nil
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // a malformed pattern matches nothing
	return pattern == "" || matched
}

func (p Pattern) matchesModel(m juju.Model) bool {
	owner, name, _ := strings.Cut(m.Name, "/")
	return matches(p.owner, owner) && matches(p.name, name)
}

// controllers names those of a store that match.
func (p Pattern) controllers(store *juju.Store) ([]string, error) {
	var all, matching []string
	for _, controller := range store.Controllers() {
		all = append(all, controller.Name)
		if matches(p.controller, controller.Name) {
			matching = append(matching, controller.Name)
		}
	}
	if len(matching) == 0 {
		near := juju.Suggest(withoutWildcards(p.controller), all, "controllers")
		return nil, fmt.Errorf("no controller in %s matches %q; %s", store.Dir, p.controller, near)
	}
	return matching, nil
}

// noMatch names the models nearest to a pattern that matches none of them.
func (p Pattern) noMatch(fullNames []string) error {
	if len(fullNames) == 0 {
		return errors.New("there are no models that this user can read; add one with `juju add-model`")
	}
	return fmt.Errorf("no model matches %q; %s", p.text, juju.Suggest(withoutWildcards(p.name), fullNames, "models"))
}

func withoutWildcards(pattern string) string {
	return strings.NewReplacer("*", "", "?", "").Replace(pattern)
}
