package catalog

import "jtop/internal/prefilter"

// cause is a reason for which hooks fail.
type cause struct {
	match      []*prefilter.Pattern
	precedence int
	says       template
}

// Cause names, in one sentence, the reason behind the exception that ended a hook.
func (c *Catalog) Cause(exceptionLine string) (string, bool) {
	line := newText(exceptionLine)
	for _, candidate := range c.causes {
		if found := firstMatch(candidate.match, line); found != nil {
			values := map[string]string{}
			capture(found, line, values)
			return candidate.says.prose(shortened(values)), true
		}
	}
	if m, ok := c.Match(Subject{Message: exceptionLine}); ok && m.Values()["hook"] == "" {
		return m.Advice(Scope{}).Summary, true
	}
	return "", false
}
