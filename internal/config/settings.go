package config

import (
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"jtop/internal/diagnose"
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
	return s.allReadOnly || slices.Contains(s.readOnly, controller) || controller == "" && len(s.readOnly) > 0
}

// Settings reads settings.yaml. An error names the file, line and field.
func (d Dir) Settings() (Settings, error) {
	s := Settings{Mouse: true, Thresholds: diagnose.DefaultThresholds()}
	path, found := d.find("settings")
	if !found {
		return s, nil
	}
	top, err := readYAML(path)
	if err != nil {
		return Settings{}, err
	}
	err = top.mapping(readers{
		"theme": func(f field) error { return d.readThemeName(f, &s.Theme) },
		"ascii": flag(&s.ASCII), "mouse": flag(&s.Mouse), "bell": flag(&s.Bell),
		"stuck-after": s.readThresholds, "read-only": s.readReadOnly,
	})
	return s, err
}

func (d Dir) readThemeName(f field, name *string) error {
	if err := text(name)(f); err != nil {
		return err
	}
	if *name == AutoTheme {
		*name = ""
	} else if err := d.checkThemeName(*name); err != nil {
		return f.errorf("%w", err)
	}
	return nil
}

func (s *Settings) readThresholds(f field) error {
	if f.node.Kind == yaml.ScalarNode && f.node.Tag != "!!null" {
		var all time.Duration
		err := duration(&all)(f)
		s.Thresholds = diagnose.UniformThresholds(all)
		return err
	}
	t := &s.Thresholds
	return f.mapping(readers{
		"machine": duration(&t.Machine), "container": duration(&t.Container), "allocating": duration(&t.Allocating),
		"hook": duration(&t.Hook), "waiting": duration(&t.Waiting), "dying": duration(&t.Dying), "kubernetes": duration(&t.Cluster),
	})
}

func (s *Settings) readReadOnly(f field) error {
	if f.node.Kind != yaml.SequenceNode {
		if flag(&s.allReadOnly)(f) != nil {
			return f.errorf("expected true, false or a list of controllers, such as [prod]")
		}
		return nil
	}
	s.readOnly = make([]string, len(f.node.Content))
	for i, item := range f.node.Content {
		if err := text(&s.readOnly[i])(f.child("", item)); err != nil {
			return err
		}
		if strings.ContainsAny(s.readOnly[i], ":/") {
			return f.child("", item).errorf("%q is a model; give its controller's name alone", s.readOnly[i])
		}
	}
	return nil
}
