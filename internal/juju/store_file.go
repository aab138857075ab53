package juju

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sort"
	"strconv"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxStoreFile = 16 << 20

// readStoreFile returns a file as UTF-8 without a byte order mark. A missing file is empty.
func readStoreFile(path string) ([]byte, error) {
	unreadable := func(err error) error {
		return fail(ErrBrokenStore, "cannot read Juju's client store: "+err.Error(), "check the file, or set JUJU_DATA to the store's directory")
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxStoreFile+1))
	if err != nil {
		return nil, unreadable(err)
	}
	if len(data) > maxStoreFile {
		return nil, unreadable(fmt.Errorf("%s is larger than %d MiB", path, maxStoreFile>>20))
	}
	return data, nil
}

func (s *Store) readYAML(name string, into any) error {
	path := filepath.Join(s.Dir, name)
	data, err := readStoreFile(path)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(data, into); err != nil {
		return brokenYAML(path, data, err)
	}
	return nil
}

var yamlLine = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s+)?line (\d+):`)

// brokenYAML takes only the line number from err, whose text can quote a password.
func brokenYAML(path string, data []byte, err error) error {
	problem := "not valid YAML"
	if _, ok := errors.AsType[*yaml.TypeError](err); ok {
		problem = "a repeated key, or a value of the wrong type"
	}
	var line int
	if match := yamlLine.FindStringSubmatch(err.Error()); match != nil {
		line, _ = strconv.Atoi(match[1])
	} else {
		line = firstLineCausing(data, err)
	}
	return fail(ErrBrokenStore, fmt.Sprintf("%s, line %d: %s", path, line, problem), "repair the file there, or restore it from a backup")
}

// firstLineCausing places an error that the parser gave without a line, such as an unknown alias.
func firstLineCausing(data []byte, err error) int {
	lines := bytes.SplitAfter(data, []byte("\n"))
	return 1 + sort.Search(len(lines)-1, func(last int) bool {
		var anything any
		again := yaml.Unmarshal(bytes.Join(lines[:last+1], nil), &anything)
		return again != nil && again.Error() == err.Error()
	})
}
