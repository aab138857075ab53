package yamlfile

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

type (
	shop struct {
		Name  string
		Open  bool
		Hours struct{ From, Until int }
		Items List[item]
		Notes map[string]string
	}
	item struct {
		Priced `yaml:",inline"`
		Tags   List[string]
		Size   size
	}
	Priced struct {
		Price int `yaml:"unit-price"`
	}
	size string
)

func (s *size) UnmarshalYAML(node *yaml.Node) error {
	if node.Value != "small" {
		return Mistake(node, "expected small")
	}
	*s = "small"
	return nil
}

func load(t *testing.T, text string) (Document[shop], error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "shop.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load[shop](path, "hours")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "name: corner\nhours:\nitems:\n  unit-price: 3\n  tags: fresh\n"
	want := shop{Name: "corner", Items: List[item]{{Priced: Priced{3}, Tags: List[string]{"fresh"}}}}
	for _, text := range []string{
		clean, "\ufeff" + clean, "```yaml\n" + clean + "```\n", "---\n" + clean + "---\n", "# caf\xe9\n" + clean,
		"\ufeff# caf\xe9\n" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, " ", "\u00a0"), "name: corner\nitems: [{unit-price: 3, tags: [fresh]}]",
	} {
		if doc, err := load(t, text); err != nil || !reflect.DeepEqual(doc.Value, want) {
			t.Errorf("%q: got %+v, %v", text, doc.Value, err)
		}
	}
	if doc, err := load(t, "# nothing yet\n"); err != nil || doc.Place.Field("name").Given() {
		t.Errorf("an empty file gave %+v, %v", doc.Value, err)
	}
}

func TestAMistakeNamesFileLineAndField(t *testing.T) {
	var many strings.Builder
	for i := range maxFields + 1 {
		fmt.Fprintf(&many, "  k%d: v\n", i)
	}
	laughs := "a0: &a0 [x, x]\n"
	for i := range 40 {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range []struct{ text, want string }{
		{"open: true\nnmae: x\n", "shop.yaml:2: nmae: unknown field; use hours, items, name, notes, open"},
		{"hours:\n  to: 5\n", "shop.yaml:2: hours.to: unknown field; use from, until"},
		{"items:\n- tags: a\n  price: 3\n", "shop.yaml:3: price: unknown field; use size, tags, unit-price"},
		{"items: {price: 3}\n", "shop.yaml:1: items.price: unknown field"},
		{"hours: {from: nine o'clock, until: 5}\n", "shop.yaml:1: hours.from: expected a whole number"},
		{"\nopen: maybe\n", "shop.yaml:2: open: expected true or false"},
		{"name: {unit}\n", "shop.yaml:1: name: expected text; put it in quotes"},
		{"hours: all\n", "shop.yaml:1: hours: expected lines"},
		{"just words", "shop.yaml:1: expected lines"},
		{"items:\n- size: small\n- size: huge\n", "shop.yaml:3: size: expected small"},
		{"name: a\nname: b\n", "shop.yaml:2: name: given twice"},
		{"open: true\nname: #1\n", "shop.yaml:2: name: expected one value; put quotes"},
		{"open: true\nname: a: b\n", "shop.yaml:2: not valid YAML"},
		{"open: true\n\tname: a\n", "shop.yaml:2: indented with a tab"},
		{"open: true\n---\nname: a\n", "shop.yaml: holds more than one YAML document"},
		{"\"\\e[31m\": x\n", "shop.yaml:1: "},
		{"notes:\n" + many.String(), "shop.yaml:2: notes: has more than 10000 fields"},
		{laughs, "aliases"},
		{"items: &a [*a]\n", "aliases"},
		{strings.Repeat("#\n", MaxSize), "shop.yaml: larger than the limit of 1 MiB"},
		{"n\x00a\x00", "save it as UTF-8"},
	} {
		_, err := load(t, c.text)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\x1b") {
			t.Errorf("%.40q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestValidationNamesALine(t *testing.T) {
	const text = "name: a\n---\n# none\n---\nitems:\n- &first\n  tags: [a,\n    b]\n- *first\n- tags: c\n"
	documents, err := Decode[shop]("shop.yaml", []byte(text))
	if err != nil || len(documents) != 2 {
		t.Fatalf("got %+v, %v", documents, err)
	}
	items := documents[1].Place.Field("items")
	for want, place := range map[string]Place{
		"shop.yaml:1: name: no":       documents[0].Place.Field("name"),
		"shop.yaml:1: hours.from: no": documents[0].Place.Field("hours").Field("from"),
		"shop.yaml:8: tags: no":       items.Item(1).Field("tags").Item(1),
		"shop.yaml:10: tags: no":      items.Item(2).Field("tags").Item(0),
		"shop.yaml:10: size: no":      items.Item(2).Field("size"),
	} {
		if got := place.Errorf("no").Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
