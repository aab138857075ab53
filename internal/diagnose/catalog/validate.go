package catalog

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"jtop/internal/prefilter"
	"jtop/internal/yamlfile"
)

// maxExpandedBytes bounds the patterns of one file with their terms written out, since each is parsed.
const maxExpandedBytes = 2 << 20

var signatureID = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)

// validator checks what the schema cannot say of one file. It keeps the first mistake.
type validator struct {
	terms    terms
	err      error
	expanded int
	defined  map[string]bool
	// followed holds the ids that "follows" names. They may be defined further down.
	followed []placedText
	// examples are checked last, against the whole catalogue.
	examples []example
	// templates and captured belong to the signature or cause at hand: its texts, and the values that it can fill in.
	templates []placedText
	captured  []string
}

type placedText struct {
	text string
	at   yamlfile.Place
}

func newValidator(t terms) *validator { return &validator{terms: t, defined: map[string]bool{}} }

func (v *validator) validateTerm(source string, at yamlfile.Place) error {
	v.pattern(source, at)
	return v.err
}

// validateSignature is given the signature that the spec extends, or nil.
func (v *validator) validateSignature(s *signatureSpec, extended *Signature, at yamlfile.Place) error {
	v.templates, v.captured = nil, nil
	if extended == nil {
		v.definition(s, at)
	} else {
		v.extension(s, extended, at)
	}
	for i := range s.Rules {
		v.rule(&s.Rules[i], at.Field("rules").Item(i))
	}
	v.placeholders()
	return v.err
}

func (v *validator) extension(s *signatureSpec, extended *Signature, at yamlfile.Place) {
	for _, name := range []string{"id", "severity", "values", "cleared_by", "follows"} {
		if field := at.Field(name); field.Given() {
			v.fail(field, "cannot stand beside extends; to change it, replace the signature")
		}
	}
	for _, p := range extended.values {
		v.captured = append(v.captured, p.Regexp().SubexpNames()...)
	}
	v.shared(&s.Shared, at)
	v.require(len(s.Rules) > 0, at.Field("rules"))
}

func (v *validator) definition(s *signatureSpec, at yamlfile.Place) {
	v.id(s.ID, at.Field("id"))
	v.oneOf(s.Severity, at.Field("severity"), "error", "warning")
	v.captured = v.patterns(s.Values, at.Field("values"))
	v.patterns(s.ClearedBy, at.Field("cleared_by"))
	for i, id := range s.Follows {
		v.followed = append(v.followed, placedText{trimmed(id), at.Field("follows").Item(i)})
	}
	v.shared(&s.Shared, at)

	v.require(s.ID != nil, at.Field("id"))
	v.require(s.Shared.Title != nil, at.Field("title"))
	v.require(s.Shared.Why != nil, at.Field("why"))
	v.require(s.Shared.Fix != nil, at.Field("fix"))
	isFallback := strings.HasPrefix(textOr(s.ID, ""), fallbackPrefix)
	v.require(isFallback || len(s.Rules) > 0, at.Field("rules"))
	if isFallback && len(s.Rules) > 0 {
		v.fail(at.Field("rules"), "an %s signature is a fallback, and has no rules", fallbackPrefix)
	}
}

func (v *validator) validateCause(c *causeSpec, at yamlfile.Place) error {
	v.templates = nil
	v.captured = v.patterns(c.Match, at.Field("match"))
	v.precedence(c.Precedence, at.Field("precedence"))
	v.template(c.Says, at.Field("says"))
	v.require(c.Match != nil, at.Field("match"))
	v.require(c.Says != nil, at.Field("says"))
	v.placeholders()
	return v.err
}

// validateFollowed comes last, when the catalogue holds the whole file.
func (v *validator) validateFollowed(c *Catalog) error {
	for _, id := range v.followed {
		if c.Get(id.text) == nil {
			v.fail(id.at, "no signature has the id %q", id.text)
		}
	}
	return v.err
}

func (v *validator) id(given *string, at yamlfile.Place) {
	id := textOr(given, "")
	switch {
	case given == nil:
	case !signatureID.MatchString(id):
		v.fail(at, "use only lower-case letters, digits and hyphens")
	case v.defined[id]:
		v.fail(at, "%s is already defined in this file", id)
	}
	v.defined[id] = true
}

func (v *validator) rule(r *ruleSpec, at yamlfile.Place) {
	v.captured = append(v.captured, v.patterns(r.Match, at.Field("match"))...)
	v.patterns(r.Also, at.Field("also"))
	v.oneOf(r.Loose, at.Field("loose"), "true", "false")
	for _, name := range slices.Sorted(maps.Keys(r.Set)) {
		v.captured = append(v.captured, name)
		if isBlank(r.Set[name]) {
			v.fail(at.Field("set").Field(name), "is empty")
		}
	}
	v.shared(&r.Shared, at)
	v.conditions(r.Conditions, at)
	for i := range r.Examples {
		v.example(&r.Examples[i], at.Field("examples").Item(i))
	}
	for i := range r.Counterexamples {
		v.example(&r.Counterexamples[i], at.Field("counterexamples").Item(i))
	}
	v.require(r.Match != nil || r.Shared.Statuses != nil, at.Field("match"))
}

func (v *validator) shared(s *sharedSpec, at yamlfile.Place) {
	v.eachOneOf(s.Kinds, at.Field("kinds"), kinds())
	v.eachOneOf(s.Statuses, at.Field("statuses"), statuses())
	v.precedence(s.Precedence, at.Field("precedence"))
	v.oneOf(s.Tier, at.Field("tier"), slices.Sorted(maps.Keys(tiers))...)
	if s.Tier != nil && s.Precedence != nil {
		v.fail(at.Field("tier"), "give a tier or a precedence, not both")
	}
	v.oneOf(s.NeedsTime, at.Field("needs_time"), "true", "false")
	v.patterns(s.Unless, at.Field("unless"))
	v.template(s.Title, at.Field("title"))
	v.passage(s.Summary, at.Field("summary"))
	v.passage(s.Why, at.Field("why"))
	v.passage(s.Check, at.Field("check"))
	v.passage(s.Fix, at.Field("fix"))
	v.template(s.Key, at.Field("key"))
	v.oneOf(s.Retry, at.Field("retry"), "no", "maybe", "yes")
	commands := at.Field("commands")
	for i := range s.Commands {
		v.command(&s.Commands[i], commands.Item(i))
	}
	if len(s.Commands) > 0 && s.Commands[0].Destroys != nil {
		v.fail(commands.Item(0), "the first command must not destroy anything; put one that only looks before it")
	}
}

func (v *validator) command(c *commandSpec, at yamlfile.Place) {
	run := at.Field("run")
	v.require(c.Run != nil, run)
	if !run.Given() { // it is a bare line
		run = at
	}
	v.template(c.Run, run)
	if templateOr(c.Run, "").hasQuotedValue() {
		v.fail(run, "a value stands between quotes; remove them, as jtop quotes values itself")
	}
	v.template(c.Destroys, at.Field("destroys"))
	v.conditions(c.Conditions, at)
}

func (v *validator) passage(p passageSpec, at yamlfile.Place) {
	if p != nil && len(p) == 0 {
		v.fail(at, "is empty")
	}
	for i, part := range p {
		v.require(part.Say != nil, at.Item(i).Field("say"))
		v.template(part.Say, at.Item(i))
		v.conditions(part.Conditions, at.Item(i))
	}
}

func (v *validator) conditions(c conditionSpec, at yamlfile.Place) {
	v.eachCondition(c.When, at.Field("when"))
	v.eachCondition(c.WhenNot, at.Field("when_not"))
}

func (v *validator) eachCondition(given texts, at yamlfile.Place) {
	for i, condition := range trimmedEach(given) {
		if !isCondition(condition) {
			v.fail(at.Item(i), "expected one of %s, or a version as in juju<3.1 or juju>=4.0.6",
				strings.Join(namedConditions(), ", "))
		}
	}
}

func (v *validator) example(e *exampleSpec, at yamlfile.Place) {
	v.require(e.Text != nil, at.Field("text"))
	v.oneOf(e.Kind, at.Field("kind"), kinds()...)
	v.oneOf(e.Status, at.Field("status"), statuses()...)
	v.oneOf(e.Fresh, at.Field("fresh"), "true", "false")
	for i, fact := range trimmedEach(e.Facts) {
		if !new(Facts).assume(fact) {
			v.fail(at.Field("facts").Item(i), "expected iaas, caas, a version as in juju=3.6.4, or one of %s",
				strings.Join(slices.Sorted(maps.Keys(nameConditions)), ", "))
		}
	}
}

// placeholders refuses one that nothing could ever fill.
func (v *validator) placeholders() {
	known := map[string]string{}
	Scope{}.addTo(known)
	for _, name := range v.captured {
		known[name] = ""
	}
	for _, t := range v.templates {
		for _, groups := range placeholder.FindAllStringSubmatch(t.text, -1) {
			if _, ok := known[groups[1]]; !ok && v.err == nil {
				v.fail(t.at, "nothing fills {%s}; capture it with (?P<%[1]s>...) or use one of %s",
					groups[1], strings.Join(slices.Sorted(maps.Keys(known)), ", "))
			}
		}
	}
}

// patterns returns the names of their groups.
func (v *validator) patterns(sources texts, at yamlfile.Place) (groups []string) {
	if sources != nil && len(sources) == 0 {
		v.fail(at, "is empty")
	}
	for i, source := range sources {
		groups = append(groups, v.pattern(source, at.Item(i))...)
	}
	return groups
}

func (v *validator) pattern(source string, at yamlfile.Place) (groups []string) {
	expanded, err := v.terms.expand(source)
	v.expanded += len(expanded)
	switch {
	case err != nil:
		v.fail(at, "%v", err)
	case isBlank(source):
		v.fail(at, "is empty")
	case v.expanded > maxExpandedBytes:
		v.fail(at, "aliases and terms expand the file past %d MiB; split it", maxExpandedBytes>>20)
	}
	if v.err != nil {
		return nil
	}
	names, err := prefilter.Check(expanded)
	if err != nil {
		v.fail(at, "%v", err)
	}
	return names
}

func (v *validator) template(given *string, at yamlfile.Place) {
	if given == nil {
		return
	}
	if isBlank(*given) {
		v.fail(at, "is empty")
	}
	v.templates = append(v.templates, placedText{*given, at})
}

func (v *validator) precedence(given *string, at yamlfile.Place) {
	if number := numberOr(given, 0); given != nil && (number < 1 || number > userPrecedence) {
		v.fail(at, "expected a whole number from 1 to %d", userPrecedence)
	}
}

func (v *validator) oneOf(given *string, at yamlfile.Place, allowed ...string) {
	if given != nil && !slices.Contains(allowed, trimmed(*given)) {
		v.fail(at, "expected one of %s", strings.Join(allowed, ", "))
	}
}

func (v *validator) eachOneOf(given texts, at yamlfile.Place, allowed []string) {
	for i := range given {
		v.oneOf(&given[i], at.Item(i), allowed...)
	}
}

func (v *validator) require(present bool, at yamlfile.Place) {
	if !present {
		v.fail(at, "is missing")
	}
}

func (v *validator) fail(at yamlfile.Place, format string, args ...any) {
	if v.err == nil {
		v.err = at.Errorf(format, args...)
	}
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
