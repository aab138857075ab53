package catalog

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jtop/internal/fixture"
	"jtop/model"
)

var update = flag.Bool("update", false, "rewrite docs/catalogue.md")

const pageHead = `# Catalogue

The failures that jtop recognises. ` + "`jtop signatures ID`" + ` prints the same advice; on a real problem, names are filled in
and commands suit the model. To add or replace one, see [Own signatures](signatures.md).

The messages come from public reports and from the programs that print them. The advice has not been run against a live
controller. A signature marked "when it lasts" has messages that are also normal progress.

Of 104 failure messages that it had not seen, jtop put the right signature first for 80 (77%), a wrong one for 6 and none
for 18; 2 of 32 healthy messages raised a false alarm. They cover 37 signatures, and come from public reports, manuals and
source code, some of them about the clouds or Kubernetes without Juju. Each was model-labelled, then run through
` + "`jtop explain`" + ` and counted before any pattern was changed for it. Expect a like figure on wording that is new. The
messages are in ` + "`internal/diagnose/logscan/testdata/messages`" + `.

<!-- Generated: go test ./internal/diagnose/catalog -run TestCataloguePage -update -->

| Signature | Meaning | Can a retry help? |
|---|---|---|
`

func cataloguePage() string {
	escape := strings.NewReplacer("*", `\*`, "_", `\_`).Replace
	var table, sections strings.Builder
	for _, s := range Builtin().All() {
		advice, lasts := s.Describe(), ""
		if s.NeedsTime() {
			lasts = ", when it lasts"
		}
		fmt.Fprintf(&table, "| [%s](#%[1]s) | %s%s | %s |\n", s.ID, advice.Title, lasts, advice.Retry)
		fmt.Fprintf(&sections, "\n## %s\n\n%s\n\n- **Check:** %s\n- **Fix:** %s\n", s.ID, escape(advice.Why), escape(advice.Check), escape(advice.Fix))
		told := []string{advice.Why}
		for _, r := range s.rules {
			variant := Match{Signature: s, rule: r}.Advice(Scope{})
			if slices.Contains(told, variant.Why) {
				continue
			}
			told = append(told, variant.Why)
			if variant.Fix != advice.Fix {
				variant.Why += " " + variant.Fix
			}
			fmt.Fprintf(&sections, "- **Special case:** %s\n", escape(variant.Why))
		}
		sections.WriteString("\n```sh\n")
		for _, c := range advice.Commands {
			if c.Destroys != "" {
				c.Line += "  # destroys " + c.Destroys
			}
			sections.WriteString(c.Line + "\n")
		}
		sections.WriteString("```\n")
	}
	return pageHead + table.String() + sections.String()
}

func TestCataloguePage(t *testing.T) {
	path := filepath.Join(fixture.Root(t), "docs", "catalogue.md")
	if *update {
		if err := os.WriteFile(path, []byte(cataloguePage()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if page, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(page), "\r\n", "\n") != cataloguePage() {
		t.Errorf("docs/catalogue.md is out of date (%v); run this test with -update", err)
	}
}

func TestWorkedExample(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(fixture.Root(t), "docs", "signatures.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(page), "```yaml")
	example, _, _ = strings.Cut(example, "```")
	m, ok := with(t, example).Match(Subject{Kind: model.Unit, Status: "blocked", Message: "Licence for billing expired on 2026-03-01"})
	if !ok {
		t.Fatal("the example does not match its message")
	}
	advice := m.Advice(Scope{Model: "prod:shop", Kind: model.Unit, ID: "billing/0"})
	for _, shown := range []string{advice.Why, advice.Commands[0].Line} {
		if !strings.Contains(string(page), shown) {
			t.Errorf("the page does not show %q", shown)
		}
	}
}
