package catalog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"jtop/internal/printable"
	"jtop/model"
)

// ownPrecedence is the default, and above every built-in rule: whoever writes a signature knows their site best.
const ownPrecedence = 100

var (
	signatureID   = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
	yamlErrorLine = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
)

func kinds() []string {
	return []string{kindLog, "model", "machine", "container", "application", "unit", "saas", "storage", "pod", "service", "pvc"}
}

func statuses() []string {
	return []string{
		statusFailing, statusOverdue, "active", "allocating", "attaching", "blocked", "busy", "destroying", "detaching",
		"down", "dying", "error", "executing", "failed", "lost", "maintenance", "missing", "pending",
		"provisioning error", "rebooting", "running", "started", "starting", "stopped", "suspended", "terminated",
		"terminating", "unknown", "unschedulable", "waiting",
	}
}

// fileLoader adds the contents of one file to a catalogue.
type fileLoader struct {
	decoder
	catalog *Catalog
	defined map[string]bool
	// templates are those read since the last signature or cause, and followed the ids that "follows" has named.
	templates, followed []field
}

func (c *Catalog) load(fileName string, yamlText []byte, checkPatterns bool) (*fileLoader, error) {
	if len(yamlText) > maxFileBytes {
		return nil, fmt.Errorf("%s: larger than %d MiB; split it into several files", fileName, maxFileBytes>>20)
	}
	l := &fileLoader{decoder: decoder{file: fileName, terms: c.terms, checkPatterns: checkPatterns}, catalog: c, defined: map[string]bool{}}
	for documents := yaml.NewDecoder(bytes.NewReader(yamlText)); l.err == nil; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			place := yamlErrorLine.FindStringSubmatch(err.Error())
			if place == nil {
				place = []string{"", ""}
			}
			return nil, fmt.Errorf("%s:%s: not valid YAML: %s", fileName, cmp.Or(place[1], "1"), model.Clean(err.Error()[len(place[0]):]))
		}
		if len(document.Content) > 0 && document.Content[0].Tag != "!!null" {
			l.document(field{"signatures", document.Content[0]})
		}
	}
	return l, l.err
}

func (l *fileLoader) checkFollowed() error {
	for _, id := range l.followed {
		if l.catalog.Get(id.Value) == nil {
			l.fail(id, "no signature has the id %q", id.Value)
		}
	}
	return l.err
}

func (l *fileLoader) document(f field) {
	if f.Kind == yaml.SequenceNode {
		l.list(f, l.signature)
		return
	}
	l.mapping(f, readers{
		"terms":      func(f field) { l.pairs(f, func(key, value field) { l.terms[key.name] = l.expression(value) }) },
		"signatures": func(f field) { l.list(f, l.signature) },
		"causes":     func(f field) { l.list(f, l.cause) },
	})
}

func (l *fileLoader) signature(f field) {
	s := &Signature{Severity: "error"}
	defaults := rule{signature: s, kinds: kinds(), statuses: []string{statusFailing}, precedence: ownPrecedence}
	defaults.wording.retry = RetryNo
	var rules []field
	known := l.sharedFields(&defaults)
	maps.Copy(known, readers{
		"id": func(f field) {
			if s.ID = l.text(f); !signatureID.MatchString(s.ID) {
				l.fail(f, "use only lower-case letters, digits and hyphens")
			} else if l.defined[s.ID] {
				l.fail(f, "%s is already defined in this file", s.ID)
			}
		},
		"severity":   func(f field) { s.Severity = l.oneOf(f, "error", "warning") },
		"values":     func(f field) { s.values = l.patterns(f) },
		"cleared_by": func(f field) { s.clearedBy = l.patterns(f) },
		"rules":      func(f field) { l.list(f, func(item field) { rules = append(rules, item) }) },
		"follows": func(f field) {
			l.list(f, func(id field) { s.follows, l.followed = append(s.follows, l.text(id)), append(l.followed, l.open(id)) })
		},
	})
	l.mapping(f, known)
	w := &defaults.wording
	l.require(f, "id", s.ID != "")
	l.require(f, "title", w.title != "")
	l.require(f, "why", w.why != "")
	l.require(f, "fix", w.fix != "")
	l.require(f, "rules", len(rules) > 0 || strings.HasPrefix(s.ID, "unknown-"))
	if len(rules) > 0 && strings.HasPrefix(s.ID, "unknown-") {
		l.fail(field{"rules", rules[0].Node}, "an unknown- signature is a fallback, and has no rules")
	}
	w.summary = cmp.Or(w.summary, w.title)
	s.Title, s.wording, s.needsTime = w.title.prose(nil), *w, defaults.needsTime
	for _, item := range rules {
		s.rules = append(s.rules, l.rule(item, defaults))
	}
	l.checkTemplates(s.captureNames)
	l.defined[s.ID], l.catalog.signatures[s.ID] = true, s
}

func (l *fileLoader) require(parent field, name string, present bool) {
	if !present {
		l.fail(field{name, parent.Node}, "is missing")
	}
}

// sharedFields are those that a signature sets for all its rules, and that a rule may set for itself.
func (l *fileLoader) sharedFields(r *rule) readers {
	w := &r.wording
	known := readers{
		"kinds":      func(f field) { r.kinds = l.words(f, kinds()) },
		"statuses":   func(f field) { r.statuses = l.words(f, statuses()) },
		"precedence": func(f field) { r.precedence = l.precedence(f) },
		"needs_time": func(f field) { r.needsTime = l.flag(f) },
		"unless":     func(f field) { r.unless = slices.Concat(r.unless, l.patterns(f)) },
		"retry":      func(f field) { w.retry = Retry(l.oneOf(f, "no", "maybe", "yes")) },
		"commands":   func(f field) { w.commands = l.commands(f) },
	}
	for name, target := range map[string]*template{
		"title": &w.title, "summary": &w.summary, "why": &w.why, "check": &w.check, "fix": &w.fix, "key": &w.key,
	} {
		known[name] = func(f field) { *target = l.template(f) }
	}
	return known
}

func (l *fileLoader) rule(f field, r rule) *rule {
	narrowed := false
	known := l.sharedFields(&r)
	readStatuses := known["statuses"]
	maps.Copy(known, readers{
		"statuses": func(f field) { readStatuses(f); narrowed = true },
		"match":    func(f field) { r.match = l.patterns(f) },
		"also":     func(f field) { r.also = l.patterns(f) },
		"loose":    func(f field) { r.loose = l.flag(f) },
		"set": func(f field) {
			r.set = map[string]string{}
			l.pairs(f, func(key, value field) { r.set[key.name] = model.Clean(l.text(value)) })
		},
	})
	l.mapping(f, known)
	if len(r.match) == 0 {
		l.require(f, "match", narrowed)
		r.kinds = slices.DeleteFunc(slices.Clone(r.kinds), func(kind string) bool { return kind == kindLog })
	}
	r.needsTime = r.needsTime || r.signature.needsTime
	return &r
}

func (l *fileLoader) commands(f field) (commands []command) {
	l.list(f, func(item field) {
		var c command
		if l.open(item).Kind == yaml.ScalarNode {
			c.run = l.commandLine(item)
		} else {
			l.mapping(item, readers{
				"run":      func(f field) { c.run = l.commandLine(f) },
				"destroys": func(f field) { c.destroys = l.template(f) },
				"when":     func(f field) { c.when = l.words(f, conditions()) },
			})
			l.require(item, "run", c.run != "")
		}
		if c.destroys != "" && len(commands) == 0 {
			l.fail(item, "the first command must not destroy anything; put one that only looks before it")
		}
		commands = append(commands, c)
	})
	return commands
}

// commandLine refuses a value between quotes, where jtop's own quoting would be undone.
func (l *fileLoader) commandLine(f field) template {
	line := l.template(f)
	if !l.checkPatterns {
		return line
	}
	var quote byte
	starts := map[int]bool{}
	for _, place := range placeholder.FindAllStringIndex(string(line), -1) {
		starts[place[0]] = true
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case starts[i] && quote != 0:
			l.fail(f, "a value stands between quotes; remove them, as jtop quotes values itself")
		case c == '\\' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"' || c == '`'):
			quote = c
		}
	}
	return line
}

func (l *fileLoader) cause(f field) {
	c := cause{precedence: ownPrecedence}
	l.mapping(f, readers{
		"match":      func(f field) { c.match = l.patterns(f) },
		"precedence": func(f field) { c.precedence = l.precedence(f) },
		"says":       func(f field) { c.says = l.template(f) },
	})
	l.require(f, "match", c.match != nil)
	l.require(f, "says", c.says != "")
	l.checkTemplates(func() []string { return captureNames(c.match) })
	l.catalog.causes = append(l.catalog.causes, c)
}

func (l *fileLoader) template(f field) template {
	l.templates = append(l.templates, l.open(f))
	return template(printable.Line(l.text(f)))
}

// checkTemplates refuses a placeholder that nothing could ever fill.
func (l *fileLoader) checkTemplates(captured func() []string) {
	templates := l.templates
	l.templates = nil
	if !l.checkPatterns || l.err != nil {
		return
	}
	known := map[string]string{}
	Scope{}.addTo(known)
	for _, name := range captured() {
		known[name] = ""
	}
	for _, f := range templates {
		for _, groups := range placeholder.FindAllStringSubmatch(f.Value, -1) {
			if _, ok := known[groups[1]]; !ok {
				l.fail(f, "nothing fills {%s}; capture it with (?P<%[1]s>...) or use one of %s",
					groups[1], strings.Join(slices.Sorted(maps.Keys(known)), ", "))
			}
		}
	}
}

func (s *Signature) captureNames() []string {
	names := captureNames(s.values)
	for _, r := range s.rules {
		names = slices.AppendSeq(append(names, captureNames(r.match)...), maps.Keys(r.set))
	}
	return names
}

func captureNames(patterns []*pattern) (names []string) {
	for _, p := range patterns {
		names = append(names, p.whole().SubexpNames()...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
