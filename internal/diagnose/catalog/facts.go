package catalog

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jtop/model"
)

// Facts are what the model says beside a message. Any of them may be unknown.
type Facts struct {
	// ModelType is "iaas" or "caas".
	ModelType, JujuVersion string
	Names                  Names
}

// Names is the set of things that a charm's message names.
type Names uint8

// What a message can name.
const (
	// NamesEndpoint is an endpoint of the charm that is not for its peers, or a service that comes over one.
	NamesEndpoint Names = 1 << iota
	// NamesRelated is an endpoint that has a relation, or the application at its other end.
	NamesRelated
	NamesOption
	NamesAction
	// NamesWorkload is the charm's own workload.
	NamesWorkload
)

var nameConditions = map[string]Names{
	"names-endpoint": NamesEndpoint, "names-related": NamesRelated, "names-option": NamesOption,
	"names-action": NamesAction, "names-workload": NamesWorkload,
}

// assume sets a fact as an example writes it, and reports whether it is one.
func (f *Facts) assume(fact string) bool {
	version, isVersion := strings.CutPrefix(fact, "juju=")
	switch {
	case fact == "iaas", fact == "caas":
		f.ModelType = fact
	case nameConditions[fact] != 0:
		f.Names |= nameConditions[fact]
	case isVersion && versionNumbers(version) != nil:
		f.JujuVersion = version
	default:
		return false
	}
	return true
}

// conditions say when a rule, a command or a part of prose applies.
type conditions struct{ when, whenNot []string }

// holdIn gives an unknown kind of model the benefit of the doubt, in both lists.
func (c conditions) holdIn(s situation) bool {
	for _, condition := range c.when {
		if !s.mayBe(condition) {
			return false
		}
	}
	return !slices.ContainsFunc(c.whenNot, s.is)
}

var versionCondition = regexp.MustCompile(`^juju(<|>=)(\d+(?:\.\d+){0,2})$`)

func namedConditions() []string {
	ofModel := []string{"iaas", "caas", "juju2", "juju3", "juju4", "machine", "container", "log", "live"}
	return append(ofModel, slices.Sorted(maps.Keys(nameConditions))...)
}

func isCondition(text string) bool {
	return slices.Contains(namedConditions(), text) || versionCondition.MatchString(text)
}

// situation is what conditions are tested against. Its zero value is that of a log.
type situation struct {
	Facts
	kind    model.Kind
	machine string
	live    bool
}

// mayBe takes a model of unknown type for both "iaas" and "caas", and an unknown version for "juju3".
func (s situation) mayBe(condition string) bool {
	switch condition {
	case "iaas":
		return !s.is("caas")
	case "caas":
		return !s.is("iaas")
	case "juju3":
		return !s.is("juju2")
	case "machine":
		return !s.is("caas") && !s.is("container")
	}
	return s.is(condition)
}

// is reports whether a condition is known to hold.
func (s situation) is(condition string) bool {
	switch condition {
	case "caas":
		return s.ModelType == "caas" || s.kind.InCluster()
	case "iaas":
		return !s.is("caas") && (s.ModelType == "iaas" || s.kind.IsMachine() || s.machine != "")
	case "container":
		return s.kind == model.Container || strings.Contains(s.machine, "/")
	case "machine":
		return s.is("iaas") && !s.is("container")
	case "juju2":
		return s.hasVersion("<", "3")
	case "juju3":
		return s.hasVersion(">=", "3")
	case "juju4":
		return s.hasVersion(">=", "4")
	case "log":
		return !s.live
	case "live":
		return s.live
	}
	if name, known := nameConditions[condition]; known {
		return s.Names&name != 0
	}
	parts := versionCondition.FindStringSubmatch(condition)
	return s.hasVersion(parts[1], parts[2])
}

// hasVersion is false of an unknown version, whatever the comparison.
func (s situation) hasVersion(comparison, bound string) bool {
	version := versionNumbers(s.JujuVersion)
	isOlder := slices.Compare(version, versionNumbers(bound)) < 0
	return version != nil && isOlder == (comparison == "<")
}

var versionPrefix = regexp.MustCompile(`^(\d+)(?:\.(\d+))?(?:\.(\d+))?`)

// versionNumbers reads "4.1-beta1" as 4, 1, 0. It is nil for what is no version.
func versionNumbers(version string) []int {
	parts := versionPrefix.FindStringSubmatch(version)
	if parts == nil {
		return nil
	}
	numbers := make([]int, 3)
	for i, part := range parts[1:] {
		numbers[i], _ = strconv.Atoi(part) // a part that is left out is 0
	}
	return numbers
}
