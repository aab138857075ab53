package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"golang.org/x/text/encoding/unicode"

	"jtop/internal/diagnose"
	"jtop/internal/yamlfile"
	"jtop/themes"
)

func dirWith(t *testing.T, name, text string) Dir {
	t.Helper()
	base := t.TempDir()
	path := filepath.Join(base, "jtop", name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Locate(func(name string) string { return map[string]string{"XDG_CONFIG_HOME": base}[name] })
}

// format1 holds files as users of the first release may have written them. They must always open.
const format1 = Dir("testdata/format1")

func TestStoredFilesStillOpen(t *testing.T) {
	settings, err := format1.Settings()
	want := Settings{
		Theme: "dusk", ASCII: true, Bell: true, readOnly: []string{"prod", "staging"},
		Thresholds: diagnose.Thresholds{
			Machine: time.Hour, Container: 2 * time.Minute, Allocating: 3 * time.Minute, Hook: 4 * time.Minute,
			Waiting: 5 * time.Minute, Dying: 6 * time.Minute, Cluster: 30 * time.Second,
		},
	}
	if err != nil || !reflect.DeepEqual(settings, want) {
		t.Errorf("settings: %+v, %v", settings, err)
	}
	if !settings.ReadOnly("prod") || settings.ReadOnly("lab") {
		t.Error("read-only is not by controller")
	}

	theme, err := format1.Theme("dusk")
	if err != nil {
		t.Fatal(err)
	}
	if r, g, b, _ := theme.Color(themes.Failed, colorprofile.TrueColor).RGBA(); r>>8 != 0xd7 || g != 0 || b>>8 != 0x5f {
		t.Errorf("failed is %x %x %x", r, g, b)
	}
	if theme.Color(themes.OK, colorprofile.TrueColor) != themes.Light().Color(themes.OK, colorprofile.TrueColor) {
		t.Error("a role that is not set does not come from the base")
	}

	catalog, err := format1.Catalog()
	if err != nil || catalog.Get("licence-expired") == nil || catalog.Get("agent-lost") == nil {
		t.Errorf("own signatures do not add to the built-in ones: %v", err)
	}
}

func TestNothingIsRequired(t *testing.T) {
	for _, dir := range []Dir{
		"", Dir(filepath.Join(t.TempDir(), "absent")), dirWith(t, "settings.yaml", "# nothing yet\n"),
		dirWith(t, "settings.yaml", "stuck-after:\n  # hook: 5m\nread-only: []\ntheme: auto\n"),
	} {
		settings, err := dir.Settings()
		isDefault := settings.Mouse && settings.Thresholds == diagnose.DefaultThresholds() && !settings.ReadOnly("")
		if err != nil || !isDefault {
			t.Errorf("%q: %+v, %v", dir, settings, err)
		}
		if _, err := dir.Catalog(); err != nil {
			t.Error(err)
		}
	}
}

func TestSettingsAsEditorsSaveThem(t *testing.T) {
	const clean = "stuck-after:\n  hook: 5m\nread-only: true\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{
		clean, "\ufeff" + clean, wide, "```yaml\n" + clean + "```\n", "---\n" + clean + "---\n", "# caf\xe9\n" + clean,
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, " ", "\u00a0"),
		strings.ReplaceAll(clean, "true", "yes"), "stuck-after: {hook: &t 5m, dying: *t}\nread-only: [any]\n",
	} {
		s, err := dirWith(t, "settings.yml", text).Settings()
		if err != nil || s.Thresholds.Hook != 5*time.Minute || !s.ReadOnly("any") {
			t.Errorf("%q: %+v, %v", text, s, err)
		}
	}
}

func TestAMistakeNamesFileLineAndField(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"settings.yaml", "bell: true\nreadonly: true\n", "settings.yaml:2: readonly: unknown field"},
		{"settings.yaml", "read-only: prod\n", "settings.yaml:1: read-only: expected true, false or a list"},
		{"settings.yaml", "read-only: true\nread-only: false\n", "settings.yaml:2: read-only: given twice"},
		{"settings.yaml", "read-only:\n- prod:admin/web\n", `settings.yaml:2: read-only: "prod:admin/web" is a model`},
		{"settings.yaml", "stuck-after:\n  hook: 10\n", "settings.yaml:2: stuck-after.hook: expected a length of time"},
		{"settings.yaml", "stuck-after:\n  hock: 1m\n", "settings.yaml:2: stuck-after.hock: unknown field; use allocating,"},
		{"settings.yaml", "stuck-after: 0s\n", "settings.yaml:1: stuck-after: expected a length of time"},
		{"settings.yaml", "bell: true\nread-only:\n", "settings.yaml:2: read-only: expected one value"},
		{"settings.yaml", "theme: drak\n", `settings.yaml:1: theme: unknown theme "drak"`},
		{"settings.yaml", "bell: true\n---\nread-only: true\n", "more than one YAML document"},
		{"settings.yaml", "bell: true\n\tmouse: false\n", "settings.yaml:2: indented with a tab"},
		{"settings.yaml", strings.Repeat("#\n", yamlfile.MaxSize), "limit of 1 MiB"},
		{"themes/mine.yaml", "colors:\n  failed: #ff0000\n", "mine.yaml:2: colors.failed: expected one value; put quotes"},
		{"themes/mine.yaml", "colors:\n  failed: crimson\n", "mine.yaml:2: colors.failed:"},
		{"themes/mine.yaml", "colours:\n  faild: 1\n", "mine.yaml:2: colours.faild: unknown field; use"},
		{"themes/mine.yaml", "colors: {ok: 2}\ncolours: {ok: 3}\n", "mine.yaml:2: colours: given twice"},
		{"themes/mine.yaml", "base: sepia\n", "mine.yaml:1: base:"},
		{"signatures/mine.yaml", "signatures:\n- id: mine\n  titel: x\n", "mine.yaml:3"},
	} {
		dir := dirWith(t, c.file, c.text)
		_, err := dir.Settings()
		if err == nil {
			_, err = dir.Catalog()
		}
		if err == nil {
			_, err = dir.Theme("mine")
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.text, err, c.want)
		}
	}
}
