package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jtop/themes"
)

// AutoTheme stands for dark or light, by the terminal's background.
const AutoTheme = "auto"

// ThemeNames lists the built-in themes and the user's own.
func (d Dir) ThemeNames() []string {
	names := append([]string{AutoTheme}, themes.Names()...)
	paths, _ := d.yamlFiles("themes") // a folder that cannot be listed offers none
	for _, path := range paths {
		if name := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func (d Dir) checkThemeName(name string) error {
	if _, err := themes.Get(name); err == nil {
		return nil
	}
	if names := d.ThemeNames(); !slices.Contains(names, name) {
		return fmt.Errorf("unknown theme %q; use %s", name, strings.Join(names, ", "))
	}
	return nil
}

// Theme returns the user's theme of that name, or else the built-in one. An error names the file, line and field.
func (d Dir) Theme(name string) (themes.Theme, error) {
	if err := d.checkThemeName(name); err != nil {
		return themes.Theme{}, err
	}
	path, own := d.find(filepath.Join("themes", name))
	if !own {
		return themes.Get(name)
	}
	top, err := readYAML(path)
	if err != nil {
		return themes.Theme{}, err
	}
	theme, colours := themes.Dark(), field{}
	keepColours := func(f field) error { // for when the base is known
		if colours.node != nil {
			return f.errorf("given twice")
		}
		colours = f
		return nil
	}
	err = top.mapping(readers{"base": func(f field) error { return readBase(f, &theme) }, "colors": keepColours, "colours": keepColours})
	if err == nil && colours.node != nil {
		err = colours.mapping(roleReaders(&theme))
	}
	theme.Name = name
	return theme, err
}

func readBase(f field, theme *themes.Theme) (err error) {
	if *theme, err = themes.Get(f.node.Value); err != nil {
		return f.errorf("%w", err)
	}
	return nil
}

func roleReaders(theme *themes.Theme) readers {
	roles := readers{}
	for _, role := range themes.Roles() {
		roles[role] = func(f field) error {
			var colour string
			if err := text(&colour)(f); err != nil {
				return err
			}
			if err := theme.Set(role, colour); err != nil {
				return f.errorf("%w", err)
			}
			return nil
		}
	}
	return roles
}
