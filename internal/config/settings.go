package config

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"jtop/internal/diagnose"
	"jtop/internal/yamlfile"
)

// Settings are the contents of settings.yaml. Flags override them.
type Settings struct {
	// Theme is "" to go by the terminal's background.
	Theme              string
	ASCII, Mouse, Bell bool
	Thresholds         diagnose.Thresholds

	allReadOnly bool
	readOnly    []string
}

// ReadOnly reports whether actions on a controller are turned off. One whose name is not known counts as any.
func (s *Settings) ReadOnly(controller string) bool {
	mayBeListed := controller == "" && len(s.readOnly) > 0
	return s.allReadOnly || mayBeListed || slices.Contains(s.readOnly, controller)
}

// settingsFile is the schema of settings.yaml.
type settingsFile struct {
	Theme      string     `yaml:"theme"`
	ASCII      bool       `yaml:"ascii"`
	Mouse      *bool      `yaml:"mouse"`
	Bell       bool       `yaml:"bell"`
	ReadOnly   readOnly   `yaml:"read-only"`
	StuckAfter stuckAfter `yaml:"stuck-after"`
}

// Settings reads settings.yaml. An error names the file, line and field.
func (d Dir) Settings() (Settings, error) {
	path, found := d.find("settings")
	if !found {
		return settingsFile{}.settings(), nil
	}
	doc, err := yamlfile.Load[settingsFile](path, "stuck-after")
	if err != nil {
		return Settings{}, err
	}
	if err := doc.Value.validate(d, doc.Place); err != nil {
		return Settings{}, err
	}
	return doc.Value.settings(), nil
}

func (f settingsFile) validate(d Dir, at yamlfile.Place) error {
	if theme := at.Field("theme"); theme.Given() {
		if err := d.checkThemeName(f.Theme); err != nil {
			return theme.Errorf("%v", err)
		}
	}
	for i, name := range f.ReadOnly.controllers {
		if strings.ContainsAny(name, ":/") {
			return at.Field("read-only").Item(i).Errorf("%q is a model; give its controller's name alone", name)
		}
	}
	return nil
}

func (f settingsFile) settings() Settings {
	s := Settings{
		Theme:       f.Theme,
		ASCII:       f.ASCII,
		Mouse:       f.Mouse == nil || *f.Mouse,
		Bell:        f.Bell,
		Thresholds:  f.StuckAfter.thresholds(),
		allReadOnly: f.ReadOnly.all,
		readOnly:    f.ReadOnly.controllers,
	}
	if s.Theme == AutoTheme {
		s.Theme = ""
	}
	return s
}

// readOnly is true, false or a list of controllers.
type readOnly struct {
	all         bool
	controllers []string
}

func (r *readOnly) UnmarshalYAML(unmarshal func(any) error) error {
	node := yamlfile.Node(unmarshal)
	if node.Kind == yaml.SequenceNode {
		return unmarshal(&r.controllers)
	}
	if unmarshal(&r.all) != nil {
		return yamlfile.Mistake(node, "expected true, false or a list of controllers, such as [prod]")
	}
	return nil
}

// stuckAfter is one duration for everything, or one for each threshold that differs from the default.
type stuckAfter struct {
	all  duration
	each struct{ Machine, Container, Allocating, Hook, Waiting, Dying, Kubernetes duration }
}

func (s *stuckAfter) UnmarshalYAML(unmarshal func(any) error) error {
	if yamlfile.Node(unmarshal).Kind == yaml.ScalarNode {
		return unmarshal(&s.all)
	}
	return unmarshal(&s.each)
}

func (s stuckAfter) thresholds() diagnose.Thresholds {
	if s.all > 0 {
		return diagnose.UniformThresholds(time.Duration(s.all))
	}
	t := diagnose.DefaultThresholds()
	t.Machine = s.each.Machine.or(t.Machine)
	t.Container = s.each.Container.or(t.Container)
	t.Allocating = s.each.Allocating.or(t.Allocating)
	t.Hook = s.each.Hook.or(t.Hook)
	t.Waiting = s.each.Waiting.or(t.Waiting)
	t.Dying = s.each.Dying.or(t.Dying)
	t.Cluster = s.each.Kubernetes.or(t.Cluster)
	return t
}

// duration is a positive length of time, or zero if none was given.
type duration time.Duration

func (d *duration) UnmarshalYAML(node *yaml.Node) error {
	parsed, err := time.ParseDuration(node.Value)
	if err != nil || parsed <= 0 {
		return yamlfile.Mistake(node, "expected a length of time, such as 90s, 10m or 1h30m")
	}
	*d = duration(parsed)
	return nil
}

func (d duration) or(fallback time.Duration) time.Duration { return cmp.Or(time.Duration(d), fallback) }
