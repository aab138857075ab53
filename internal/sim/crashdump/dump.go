// Package crashdump writes a simulated controller out as juju-crashdump and juju-k8s-crashdump would.
// It shares no code with jtop's reader of bundles, so that one mistake cannot pass on both sides.
package crashdump

import (
	"archive/tar"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// Dump is a collector's output, before it is packed.
type Dump struct {
	Files []File
	// Taken is when the collector ran, in its time zone.
	Taken time.Time
}

// File is a file, or with a Link a symbolic link.
type File struct {
	Name, Text, Link string
	// Private marks a file of config or credentials. Each holds sim.ConfigSecret.
	Private bool
}

func (d *Dump) add(name, text string) { d.Files = append(d.Files, File{Name: name, Text: text}) }

func (d *Dump) addPrivate(name, text string) {
	d.Files = append(d.Files, File{Name: name, Text: text, Private: true})
}

// Without returns the dump less the files whose base names match a pattern, as in path.Match.
func (d Dump) Without(pattern string) Dump {
	d.Files = slices.DeleteFunc(slices.Clone(d.Files), func(f File) bool {
		matched, _ := path.Match(pattern, path.Base(f.Name)) // A bad pattern matches nothing.
		return matched
	})
	return d
}

// WriteFolder writes the dump as it is once unpacked.
func (d Dump) WriteFolder(folder string) error {
	for _, f := range d.Files {
		if err := f.write(filepath.Join(folder, f.Name), d.Taken); err != nil {
			return err
		}
	}
	return nil
}

func (f File) write(location string, modified time.Time) error {
	if err := os.MkdirAll(filepath.Dir(location), 0o700); err != nil {
		return err
	}
	if f.Link != "" {
		return os.Symlink(f.Link, location)
	}
	if err := os.WriteFile(location, []byte(f.Text), 0o600); err != nil {
		return err
	}
	return os.Chtimes(location, modified, modified)
}

// WriteTar writes the dump as a tar with no compression.
func (d Dump) WriteTar(out io.Writer) error {
	archive := tar.NewWriter(out)
	for _, f := range d.Files {
		header := &tar.Header{Name: f.Name, Size: int64(len(f.Text)), Mode: 0o600, ModTime: d.Taken}
		if f.Link != "" {
			header.Typeflag, header.Linkname = tar.TypeSymlink, f.Link
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := io.WriteString(archive, f.Text); err != nil {
			return err
		}
	}
	return archive.Close()
}
