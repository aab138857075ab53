package config

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"jtop/internal/yamlfile"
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
	doc, err := yamlfile.Load[themeFile](path, "colors", "colours")
	if err != nil {
		return themes.Theme{}, err
	}
	return doc.Value.theme(name, doc.Place)
}

// themeFile is the schema of a theme. It has its colours, by role, under one of the two spellings.
type themeFile struct {
	Base    string            `yaml:"base"`
	Colors  map[string]string `yaml:"colors"`
	Colours map[string]string `yaml:"colours"`
}

func (f themeFile) theme(name string, at yamlfile.Place) (themes.Theme, error) {
	theme, err := themes.Get(cmp.Or(f.Base, themes.Dark().Name))
	if err != nil {
		return themes.Theme{}, at.Field("base").Errorf("%v", err)
	}
	theme.Name = name

	colours, coloursAt := f.Colors, at.Field("colors")
	if british := at.Field("colours"); british.Given() {
		if coloursAt.Given() {
			return themes.Theme{}, british.Errorf("given twice")
		}
		colours, coloursAt = f.Colours, british
	}
	roles := slices.Sorted(slices.Values(themes.Roles()))
	for _, role := range slices.Sorted(maps.Keys(colours)) {
		if !slices.Contains(roles, role) {
			return themes.Theme{}, coloursAt.Field(role).Errorf("unknown field; use %s", strings.Join(roles, ", "))
		}
		if err := theme.Set(role, colours[role]); err != nil {
			return themes.Theme{}, coloursAt.Field(role).Errorf("%v", err)
		}
	}
	return theme, nil
}
