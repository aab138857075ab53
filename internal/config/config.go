// Package config reads the user's settings, signatures and themes. None of them is required.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/yamlfile"
)

// Dir is the configuration directory. The empty Dir holds nothing.
type Dir string

// Locate returns the directory that the environment names.
func Locate(getenv func(string) string) Dir {
	base := getenv("XDG_CONFIG_HOME")
	if runtime.GOOS == "windows" {
		base = cmp.Or(base, getenv("APPDATA"))
	}
	if home := getenv("HOME"); base == "" && home != "" {
		base = filepath.Join(home, ".config")
	}
	if base == "" {
		return ""
	}
	return Dir(filepath.Join(base, "jtop"))
}

// Catalog returns the built-in signatures with the user's own, whose files apply in order of name.
func (d Dir) Catalog() (*catalog.Catalog, error) {
	paths, err := d.yamlFiles("signatures")
	if err != nil {
		return nil, err
	}
	if single, found := d.find("signatures"); found {
		paths = append([]string{single}, paths...)
	}
	c := catalog.Builtin()
	for _, path := range paths {
		text, err := yamlfile.Read(path)
		if err == nil {
			c, err = c.With(path, text)
		}
		if err != nil {
			return nil, err
		}
	}
	return c, nil
}

// find returns the path of a YAML file, with either ending.
func (d Dir) find(name string) (string, bool) {
	for _, ending := range []string{".yaml", ".yml"} {
		path := filepath.Join(string(d), name+ending)
		if _, err := os.Lstat(path); d != "" && err == nil {
			return path, true
		}
	}
	return "", false
}

func (d Dir) yamlFiles(folder string) ([]string, error) {
	if d == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(filepath.Join(string(d), folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list your %s: %w", folder, err)
	}
	var paths []string
	for _, entry := range entries {
		ending := strings.ToLower(filepath.Ext(entry.Name()))
		isYAML := ending == ".yaml" || ending == ".yml"
		if isYAML && !strings.HasPrefix(entry.Name(), ".") { // editors leave dot files
			paths = append(paths, filepath.Join(string(d), folder, entry.Name()))
		}
	}
	return paths, nil
}
