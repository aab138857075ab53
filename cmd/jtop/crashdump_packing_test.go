package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"jtop/internal/sim/crashdump"
)

// packing is one of the forms in which a dump reaches a user. It returns a path.
type packing func(*testing.T, crashdump.Dump) string

func packings() map[string]packing {
	return map[string]packing{
		"a folder": asFolder, "tar.gz": asTarGz, "tar.xz": asTarXz,
		"tar.gz in a zip": asArtifact, "a zip with copies for links": asZipOfCopies,
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saveAs(t *testing.T, name string, content []byte) string {
	t.Helper()
	location := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(location, content, 0o600))
	return location
}

func asFolder(t *testing.T, d crashdump.Dump) string {
	folder := t.TempDir()
	check(t, d.WriteFolder(folder))
	return folder
}

func tarGz(t *testing.T, d crashdump.Dump) []byte {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	check(t, d.WriteTar(compressor))
	check(t, compressor.Close())
	return packed.Bytes()
}

func asTarGz(t *testing.T, d crashdump.Dump) string {
	return saveAs(t, "2026-02-04-10.30.00.tar.gz", tarGz(t, d))
}

func asTarXz(t *testing.T, d crashdump.Dump) string {
	if _, err := exec.LookPath("xz"); err != nil {
		t.Skip("xz is not installed")
	}
	var plain bytes.Buffer
	check(t, d.WriteTar(&plain))
	xz := exec.CommandContext(t.Context(), "xz", "-0")
	xz.Stdin = &plain
	packed, err := xz.Output()
	check(t, err)
	return saveAs(t, "juju-crashdump-"+crashdump.ID+".tar.xz", packed)
}

func zipped(t *testing.T, d crashdump.Dump) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range d.Files {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Deflate, Modified: d.Taken})
		check(t, err)
		_, err = io.WriteString(member, f.Text)
		check(t, err)
	}
	check(t, archive.Close())
	return packed.Bytes()
}

// asArtifact is how a CI job uploads a collector's archive.
func asArtifact(t *testing.T, d crashdump.Dump) string {
	d.Files = []crashdump.File{{Name: "tmp/juju-crashdump-" + crashdump.ID + ".tar.gz", Text: string(tarGz(t, d))}}
	return saveAs(t, "integration-juju-kubernetes-charmcraft-logs.zip", zipped(t, d))
}

// asZipOfCopies is how "zip -r" packs an unpacked dump: it follows links.
func asZipOfCopies(t *testing.T, d crashdump.Dump) string {
	var files []crashdump.File
	for _, f := range d.Files {
		if f.Link == "" {
			files = append(files, f)
			continue
		}
		target := path.Join(path.Dir(f.Name), f.Link) + "/"
		for _, linked := range d.Files {
			if rest, found := strings.CutPrefix(linked.Name, target); found {
				files = append(files, crashdump.File{Name: path.Join(f.Name, rest), Text: linked.Text})
			}
		}
	}
	d.Files = files
	return saveAs(t, "crashdump.zip", zipped(t, d))
}
