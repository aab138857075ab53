package catalog

import (
	"strings"

	"jtop/internal/prefilter"
)

// maxMatched bounds the text given to a regular expression.
const maxMatched = 4 << 10

// bounded keeps a long message's head and its tail, which is where a chain of wrapped errors has its cause.
func bounded(raw string) string {
	if len(raw) <= maxMatched {
		return raw
	}
	return strings.ToValidUTF8(raw[:maxMatched/2]+" "+raw[len(raw)-maxMatched/2+1:], "")
}

func newText(raw string) prefilter.Text { return prefilter.NewText(bounded(raw)) }

// capture adds the pattern's named groups to values, leaving alone those already there.
func capture(p *prefilter.Pattern, t prefilter.Text, values map[string]string) {
	named := strings.Contains(p.String(), "(?P<") || strings.Contains(p.String(), "(?<")
	if !named || !p.MayMatch(t) {
		return
	}
	names := p.Regexp().SubexpNames()
	for i, value := range p.Regexp().FindStringSubmatch(t.Raw) {
		if name := names[i]; name != "" && values[name] == "" {
			values[name] = strings.TrimSpace(value)
		}
	}
}

func firstMatch(patterns []*prefilter.Pattern, t prefilter.Text) *prefilter.Pattern {
	for _, p := range patterns {
		if p.Matches(t) {
			return p
		}
	}
	return nil
}
