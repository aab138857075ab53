package catalog

import (
	"regexp"
	"strings"

	"jtop/internal/printable"
	"jtop/internal/redact"
	"jtop/model"
)

// template is text with values in it: {name}, {name|words to use without it}, and [[a part that is left out unless
// all its values are known]].
type template string

var (
	optionalPart = regexp.MustCompile(`\[\[.*?\]\]`)
	placeholder  = regexp.MustCompile(`\{([a-z][a-z0-9_]*)(\|[^{}]*)?\}`)
	shorthands   = strings.NewReplacer(" {-m}", "[[ -m {model}]]", " {-c}", "[[ -c {controller}]]")
)

// fill replaces each placeholder once, so that a value that looks like one stays text.
func (t template) fill(known func(name string) (string, bool), missing func(name string) string) string {
	if !strings.ContainsAny(string(t), "{[") {
		return string(t)
	}
	kept := optionalPart.ReplaceAllStringFunc(string(t), func(part string) string {
		for _, groups := range placeholder.FindAllStringSubmatch(part, -1) {
			if _, ok := known(groups[1]); !ok && groups[2] == "" {
				return ""
			}
		}
		return part[len("[[") : len(part)-len("]]")]
	})
	return placeholder.ReplaceAllStringFunc(kept, func(found string) string {
		name, fallback, hasFallback := strings.Cut(found[1:len(found)-1], "|")
		if value, ok := known(name); ok {
			return value
		}
		if hasFallback {
			return fallback
		}
		return missing(name)
	})
}

func angled(name string) string { return "<" + name + ">" }

func (t template) prose(values map[string]string) string {
	return t.fill(func(name string) (string, bool) { return values[name], values[name] != "" }, angled)
}

// command quotes each value for the shell, and reports whether all were known. A value that would be read as a flag
// counts as unknown.
func (t template) command(values map[string]string, cluster model.ClusterAccess) (line string, complete bool) {
	complete = true
	t = template(shorthands.Replace(string(t))).aimedAt(cluster)
	line = t.fill(func(name string) (string, bool) {
		value := model.Clean(values[name])
		if name == "kubeconfig" { // a local path, which redaction can mistake for a key
			value = printable.Line(cluster.Kubeconfig)
		}
		return model.Quote(value), value != "" && !strings.HasPrefix(value, "-") && !isCut(value)
	}, func(name string) string {
		complete = false
		if name == "log_entity" { // what a reader has to put there
			name = "unit"
		}
		return angled(name)
	})
	return line, complete
}

// hasQuotedValue reports whether a command has a value between quotes, where jtop's own quoting would be undone.
func (t template) hasQuotedValue() bool {
	starts := map[int]bool{}
	for _, place := range placeholder.FindAllStringIndex(string(t), -1) {
		starts[place[0]] = true
	}
	var quote byte
	for i := 0; i < len(t); i++ {
		switch c := t[i]; {
		case starts[i] && quote != 0:
			return true
		case c == '\\' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote == 0 && strings.IndexByte("'\"`", c) >= 0:
			quote = c
		}
	}
	return false
}

// isCut is true of a value that "juju status" or jtop has cut short, or that jtop has redacted a part of.
func isCut(value string) bool {
	return strings.HasSuffix(value, "...") || strings.HasSuffix(value, "…") || strings.Contains(value, redact.Marker)
}
