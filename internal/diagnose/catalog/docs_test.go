package catalog

import (
	_ "embed"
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

//go:embed testdata/catalogue-head.md
var pageHead string

func (c *Catalog) rulesOf(s *Signature) []*rule {
	return slices.DeleteFunc(slices.Clone(c.rules), func(r *rule) bool { return r.signature != s })
}

func cataloguePage() string {
	escape := strings.NewReplacer("*", `\*`, "_", `\_`).Replace
	var table, sections strings.Builder
	for _, s := range Builtin().All() {
		advice, lasts := s.Describe(), ""
		if s.NeedsTime() {
			lasts = ", when it lasts"
		}
		rules := Builtin().rulesOf(s)
		fmt.Fprintf(&table, "| [%s](#%[1]s) | %s%s | %s |\n", s.ID, advice.Title, lasts, advice.Retry)
		fmt.Fprintf(&sections, "\n## %s\n\n%s\n\n- **Check:** %s\n- **Fix:** %s\n",
			s.ID, escape(advice.Why), escape(advice.Check), escape(advice.Fix))
		told := []string{advice.Why}
		for _, r := range rules {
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
	return strings.ReplaceAll(pageHead, "\r\n", "\n") + table.String() + sections.String()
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
	const message = "Licence for billing expired on 2026-03-01"
	m, ok := with(t, example).Match(Subject{Kind: model.Unit, Status: "blocked", Message: message})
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
