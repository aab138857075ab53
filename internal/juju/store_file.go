package juju

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"

	"go.yaml.in/yaml/v3"

	"jtop/internal/textfile"
)

const maxStoreFile = 16 << 20

// readStoreFile returns the text of a file. To Juju, a missing file is an empty one.
func readStoreFile(path string) ([]byte, error) {
	text, err := textfile.ReadFile(path, maxStoreFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		const next = "check the file, or set JUJU_DATA to the store's directory"
		return nil, fail(ErrBrokenStore, "cannot read Juju's client store: "+err.Error(), next)
	}
	return text, nil
}

func (s *Store) readYAML(name string, into any) error {
	path := filepath.Join(s.Dir, name)
	text, err := readStoreFile(path)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(text, into); err != nil {
		return brokenYAML(path, err)
	}
	return nil
}

var yamlLine = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s+)?line (\d+):`)

// brokenYAML takes only the line number from err, whose text can quote a password.
func brokenYAML(path string, err error) error {
	match := yamlLine.FindStringSubmatch(err.Error())
	if match == nil {
		// The parser names no line for an error on line 1, an unknown alias, a wrong tag or a control character.
		const next = "check its first line, and look for a control character or an unquoted value " +
			"that starts with * or !, or restore it from a backup"
		return fail(ErrBrokenStore, path+": not valid YAML", next)
	}
	problem := "not valid YAML"
	if _, ok := errors.AsType[*yaml.TypeError](err); ok {
		problem = "a repeated key, or a value of the wrong type"
	}
	cause := fmt.Sprintf("%s, line %s: %s", path, match[1], problem)
	return fail(ErrBrokenStore, cause, "repair the file there, or restore it from a backup")
}
