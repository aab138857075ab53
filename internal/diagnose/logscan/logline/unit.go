package logline

import "strings"

// isTag is true of a word such as "unit-db-0:", "machine-1-lxd-2:" or "unit-db-0[916]:".
func isTag(word string) bool {
	kind, name, _ := strings.Cut(word, "-")
	switch kind {
	case "unit":
		name, _, _ = strings.Cut(strings.TrimSuffix(name, ":"), "[")
		return isNumbered(name, '-')
	case "machine", "controller":
		return name != "" && isDigit(name[0]) && strings.HasSuffix(name, ":")
	case "application", "model":
		return strings.HasSuffix(name, ":")
	}
	return false
}

// UnitOfTag turns "unit-my-app-0" into "my-app/0". It is "" for any other word.
func UnitOfTag(tag string) string {
	name, isUnit := strings.CutPrefix(tag, "unit-")
	if !isUnit || !isNumbered(name, '-') {
		return ""
	}
	dash := strings.LastIndexByte(name, '-')
	return name[:dash] + "/" + name[dash+1:]
}

// IsUnit is true of a unit's name, such as "db/0".
func IsUnit(name string) bool { return isNumbered(name, '/') && strings.Count(name, "/") == 1 }

func isNumbered(name string, separator byte) bool {
	app := trimDigits(name)
	return StartsLower(app) && len(app) < len(name) && app[len(app)-1] == separator
}

// unitOfModule reads "unit.db/0.install", and the "juju.worker.caasoperator.uniter.db/0" of a pod-spec charm.
func unitOfModule(module string) string {
	name, found := strings.CutPrefix(module, "unit.")
	if !found {
		name, found = strings.CutPrefix(module, "juju.worker.caasoperator.uniter.")
	}
	if !found {
		return ""
	}
	name, _, _ = strings.Cut(name, ".")
	if IsUnit(name) {
		return name
	}
	return UnitOfTag(name)
}
