package catalog

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"jtop/internal/fixture"
	"jtop/internal/yamlfile"
	"jtop/model"
)

func with(t *testing.T, yamlText string) *Catalog {
	t.Helper()
	c, err := Builtin().With("own.yaml", []byte(yamlText))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestBuiltinPassesTheChecksOfOwnFiles(t *testing.T) {
	files, _ := fs.Glob(builtinFiles, "signatures/*.yaml")
	if len(files) == 0 {
		t.Fatal("no files")
	}
	for _, name := range files {
		text, _ := builtinFiles.ReadFile(name)
		// Its examples are left out, since as a user's its rules would win every tie.
		scratch := &Catalog{signatures: maps.Clone(Builtin().signatures), terms: maps.Clone(Builtin().terms)}
		validator := newValidator(scratch.terms)
		err := (loader{scratch, validator}).load(name, text)
		if err := cmp.Or(err, validator.validateFollowed(scratch)); err != nil {
			t.Error(err)
		}
	}
}

const minimal = "- id: mine\n  title: Mine\n  why: Because.\n  fix: Mend it.\n"

func TestMistakesNameFileLineAndField(t *testing.T) {
	bomb := "terms:\n  t0: " + strings.Repeat("x", 1000) + "\n  t1: '" + strings.Repeat("%{t0}", 5000) + "'\n"
	manyTerms := "terms: {t: " + strings.Repeat("x", 4000) + "}\nsignatures:\n" + minimal +
		"  rules: {match: [" + strings.Repeat("'%{t}',", 600) + "]}"
	aliases := minimal + "  rules:\n  - &r {match: [" + strings.Repeat(
		"abc,",
		500,
	) + "abc]}\n" + strings.Repeat(
		"  - *r\n",
		500,
	)
	for _, c := range []struct{ yaml, want string }{
		{minimal + "  rules: {match: '('}", "own.yaml:5: match: error parsing regexp: missing closing )"},
		{minimal + "  rules: {macth: x}", "own.yaml:5: rules.macth: unknown field; use also, check,"},
		{minimal + "  rules: {match: x, kinds: [unit, app]}", "own.yaml:5: kinds: expected one of log, model,"},
		{minimal + "  rules: {match: x, precedence: high}", "own.yaml:5: precedence: expected a whole number"},
		{minimal + "  rules: {kinds: unit}", "own.yaml:5: match: is missing"},
		{minimal + "  rules: {match: []}", "own.yaml:5: match: is empty"},
		{minimal + "  rules: {match: '%{nope}'}", "own.yaml:5: match: no term %{nope}"},
		{minimal, "own.yaml:1: rules: is missing"},
		{minimal + "  why: Again.", "own.yaml:5: why: given twice"},
		{minimal + "  retry: often", "own.yaml:5: retry: expected one of no, maybe, yes"},
		{minimal + "  check: {unit}", "own.yaml:5: check: expected text; put it in quotes"},
		{minimal + "  check: See {uint}.\n  rules: {match: x}", "own.yaml:5: check: nothing fills {uint}"},
		{minimal + "  follows: nope\n  rules: {match: x}", `own.yaml:5: follows: no signature has the id "nope"`},
		{minimal + "  commands: [{run: rm x, destroys: x}]", "own.yaml:5: commands: the first command must not destroy"},
		{minimal + "  commands:\n  - echo \"{unit}\"", "own.yaml:6: commands: a value stands between quotes"},
		{minimal + "  rules: {match: x}\n" + minimal, "own.yaml:6: id: mine is already defined"},
		{"- id: Not Valid", "own.yaml:1: id: use only lower-case"},
		{"- id: mine\n  title: a: b", "own.yaml:2: not valid YAML"},
		{"just words", "own.yaml:1: expected lines"},
		{"- &a\n  id: x\n  rules: [*a]\n  title: t\n  why: w\n  fix: f", "own.yaml:1: with its aliases written out"},
		{minimal + "  rules:\n  - id: x", "own.yaml:6: id: unknown field"},
		{minimal + "  rules:\n  - match: x\n    set: {a: ' '}", "own.yaml:7: set.a: is empty"},
		{minimal + "  commands:\n  - when: log", "own.yaml:6: run: is missing"},
		{minimal + "  commands:\n  - {run: a, wen: log}", "own.yaml:6: wen: unknown field; use destroys, run, when"},
		{minimal + "  rules: {match: x, tier: high}", "own.yaml:5: tier: expected one of cause, certain,"},
		{minimal + "  rules: {match: x, tier: step, precedence: 3}", "own.yaml:5: tier: give a tier or a precedence"},
		{minimal + "  rules: {match: x, when: juju>3}", "own.yaml:5: when: expected one of iaas,"},
		{minimal + "  check: [{when: caas}]", "own.yaml:5: say: is missing"},
		{minimal + "  rules: {match: x, examples: {text: x, facts: k8s}}", "own.yaml:5: facts: expected iaas, caas,"},
		{minimal + "  rules:\n    match: x\n    examples: [x, y]", `own.yaml:7: examples: "y" matches no rule`},
		{minimal + "  rules: {match: x, counterexamples: box}", `own.yaml:5: counterexamples: "box" matches this`},
		{minimal + "  rules: {match: cores, tier: status, examples: Quota exceeded for cores}", "goes to cloud-quota"},
		{"- extends: nope\n  rules: {match: x}", `own.yaml:1: extends: no signature above has the id "nope"`},
		{"- extends: agent-lost\n  severity: error", "own.yaml:2: severity: cannot stand beside extends"},
		{"- extends: agent-lost", "own.yaml:1: rules: is missing"},
		{"causes:\n- match: x", "own.yaml:2: says: is missing"},
		{"signatures:\n" + minimal + "  rules: {match: '%{t}'}\nterms: {t: x}", "own.yaml:6: match: no term %{t}"},
		{bomb, "own.yaml:3: terms.t1: longer than 4096 bytes"},
		{manyTerms, "own.yaml:7: match: aliases and terms expand the file past 2 MiB"},
		{aliases, "own.yaml:1: with its aliases written out, the file is past 4 MiB"},
		{strings.Repeat("[", 50_000), "not valid YAML"},
		{strings.Repeat("#", yamlfile.MaxSize+1), "own.yaml: larger than 1 MiB"},
	} {
		if _, err := Builtin().With("own.yaml", []byte(c.yaml)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.60q: got %v, want %s", c.yaml, err, c.want)
		}
	}
}

func TestOwnSignaturesAddAndReplace(t *testing.T) {
	quota := Subject{Kind: model.Machine, Status: "provisioning error", Message: "Quota exceeded for cores"}
	added := with(t, minimal+"  rules: {match: for cores}")
	if m, _ := added.Match(quota); m.Signature.ID != "mine" {
		t.Errorf("an own signature lost to %s", m.Signature.ID)
	}
	if m := added.Read(quota.Message).Match; m.Signature.ID != "mine" {
		t.Errorf("in a log, an own signature lost to %s", m.Signature.ID)
	}
	replaced := with(t, strings.Replace(minimal, "mine", "cloud-quota-exceeded", 1)+"  rules: {match: other}")
	if m, ok := replaced.Match(quota); ok || len(replaced.All()) != len(Builtin().All()) {
		t.Errorf("the replaced signature still matches: %+v", m)
	}
	if m, _ := Builtin().Match(quota); m.Signature.ID != "cloud-quota-exceeded" {
		t.Errorf("the built-in catalogue was changed: %s", m.Signature.ID)
	}
}

func TestOwnRulesExtendASignature(t *testing.T) {
	c := with(t, "- extends: cloud-quota-exceeded\n  rules: {match: over budget, examples: project is over budget}")
	for _, line := range []string{"project is over budget", "Quota exceeded for cores"} {
		m, _ := c.Match(Subject{Kind: model.Machine, Status: "provisioning error", Message: line})
		if m.Signature != c.Get("cloud-quota-exceeded") || m.Advice(Scope{}).Fix == "" {
			t.Errorf("%q: got %+v", line, m)
		}
	}
	if Builtin().Read("project is over budget").Match.Signature != nil {
		t.Error("the built-in catalogue was changed")
	}
}

func TestReleasedTermsCanStillBeUsed(t *testing.T) {
	const released = "dns tls network pull unit name relation command-error related k8s-object " +
		"hook-failed hook-logged hook-logged-end teardown relating"
	for name := range strings.FieldsSeq(released) {
		if _, err := Builtin().With("own.yaml", []byte(minimal+"  rules: {match: '%{"+name+"}'}")); err != nil {
			t.Error(err)
		}
	}
}

func TestFileFormsReadAlike(t *testing.T) {
	clean := minimal + "  rules: {match: x}\n"
	for _, text := range []string{
		"\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), "signatures:\n" + clean, "---\n# none\n---\n" + clean,
	} {
		if s := with(t, text).Get("mine"); s == nil || s.Describe().Fix != "Mend it." {
			t.Errorf("%q: got %+v", text, s)
		}
	}
	if len(with(t, "# nothing yet\n").All()) != len(Builtin().All()) {
		t.Error("an empty file changed the catalogue")
	}
}

// The first release read every scalar as text, and stored files may lean on that.
func TestLooselyTypedFilesStillLoad(t *testing.T) {
	c := with(t, `
terms: {404: 'not found'}
signatures:
  id: 404
  title: 404
  why: true
  fix: >
    Mend it.
  retry: no
  needs_time: "true"
  precedence: "010"
  follows: []
  commands: &commands [look]
  rules:
  - {match: 'page %{404}', commands: [], set: {code: 404}, loose: 'false'}
  - {match: 410, commands: *commands, precedence: 010}
  - {match: 418, kinds: []}
`)
	first, _ := c.Match(Subject{Message: "page not found", Overdue: true})
	second, _ := c.Match(Subject{Message: "410", Overdue: true})
	if first.Signature != c.Get("404") || second.Signature != c.Get("404") {
		t.Fatalf("got %v and %v", first.Signature, second.Signature)
	}
	_, third := c.Match(Subject{Message: "418", Overdue: true})
	worded := first.Advice(Scope{})
	worded.Matches = nil
	got := []any{
		worded, first.Values()["code"], first.NeedsTime(), first.Precedence(),
		second.Advice(Scope{}).lines(), second.Precedence(), third,
	}
	advice := Advice{Title: "404", Summary: "404", Why: "true", Fix: "Mend it.", Retry: RetryNo}
	if diff := gocmp.Diff([]any{advice, "404", true, 10, "look", 10, false}, got); diff != "" {
		t.Error(diff)
	}
}

func TestEverySharedFamilyHasASignature(t *testing.T) {
	readme, err := os.ReadFile(fixture.Shared(t, "cases", "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, table, _ := strings.Cut(string(readme), "| --- | --- | --- | --- | --- | --- |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := strings.Split(table, "\n")
	if len(rows) != 50 {
		t.Fatalf("%d families", len(rows))
	}
	for _, row := range rows {
		id := strings.Fields(row)[1]
		if s := Builtin().Get(id); s == nil || s.NeedsTime() != strings.HasPrefix(id, "stuck-") {
			t.Errorf("%s: missing, or wrong about needing time", id)
		}
	}
}

func FuzzWith(f *testing.F) {
	f.Add(minimal+"  commands: ['a {x} [[{unit}]]']\n  rules: {match: '(?P<x>a|b)|(?:c|[|])'}", "abc")
	f.Fuzz(func(t *testing.T, yamlText, message string) {
		c, err := (&Catalog{signatures: map[string]*Signature{}, terms: map[string]string{}}).With(
			"own.yaml",
			[]byte(yamlText),
		)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "own.yaml:") {
				t.Fatalf("error does not name the file: %v", err)
			}
			return
		}
		c.Read(message)
		if m, ok := c.Match(Subject{Message: message, Overdue: true}); ok {
			m.Advice(Scope{})
			m.GroupKey("app")
		}
	})
}

func BenchmarkLoadBuiltin(b *testing.B) {
	for b.Loop() {
		if _, err := loadBuiltin(); err != nil {
			b.Fatal(err)
		}
	}
}
