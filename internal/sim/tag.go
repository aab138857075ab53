package sim

import "strings"

func tag(kind, id string) string { return kind + "-" + strings.ReplaceAll(id, "/", "-") }

// untag returns the id in a tag of the given kind.
func untag(kind, tag string) (string, *rpcError) {
	id, ok := strings.CutPrefix(tag, kind+"-")
	last := strings.LastIndex(id, "-")
	switch {
	case !ok, id == "", strings.Contains(id, "/"), kind == "unit" && last < 0:
		return "", failure("", "%q is not a valid %s tag", tag, kind)
	case kind == "machine":
		return strings.ReplaceAll(id, "-", "/"), nil
	case kind == "unit":
		return id[:last] + "/" + id[last+1:], nil
	}
	return id, nil
}

func unitTagged(m *Model, unitTag string) (*unit, *rpcError) {
	name, err := untag("unit", unitTag)
	if err != nil {
		return nil, err
	}
	if m.units[name] == nil {
		return nil, failure("not found", "unit %q not found", name)
	}
	return m.units[name], nil
}
