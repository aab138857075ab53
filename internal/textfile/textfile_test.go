package textfile

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func readAll(r io.Reader) (string, error) {
	decoded, err := NewReader(r)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(decoded)
	return string(text), err
}

func TestTextIsRead(t *testing.T) {
	crashed := strings.Repeat("line\n", headSize) + "\x00\x00\x00more\n"
	for _, c := range []struct{ name, input, want string }{
		{"nothing", "", ""},
		{"one byte", "a", "a"},
		{"UTF-8", "é ✓\r\n", "é ✓\r\n"},
		{"UTF-8 with a mark", "\ufeffé", "é"},
		{"UTF-16 LE", "\xff\xfea\x00\x13\x27\n\x00", "a✓\n"},
		{"UTF-16 BE", "\xfe\xff\x00a\x27\x13\x00\n", "a✓\n"},
		{"a stray byte", "caf\xe9 ✓", "caf\ufffd ✓"},
		{"a cut character", "ok \xe2\x9c", "ok \ufffd"},
		{"control characters", "\x01\x02 failed", "\x01\x02 failed"},
		{"gzip", gzipped("\xff\xfea\x00"), "a"},
		{"zeros from a crash", crashed, crashed},
	} {
		got, err := readAll(iotest.OneByteReader(strings.NewReader(c.input)))
		if err != nil || got != c.want {
			t.Errorf("%s: got %.40q, %v; want %.40q", c.name, got, err, c.want)
		}
	}
}

func TestAnythingElseIsRefused(t *testing.T) {
	packed := gzipped(strings.Repeat("some text\n", 100))
	for _, c := range []struct{ name, input, want string }{
		{"UTF-16 with no mark", "o\x00k\x00", "save it as UTF-8"},
		{"UTF-32 LE", "\xff\xfe\x00\x00a\x00\x00\x00", "save it as UTF-8"},
		{"UTF-32 BE", "\x00\x00\xfe\xff\x00\x00\x00a", "save it as UTF-8"},
		{"zip", "PK\x03\x04\x14\x00", "unpack it"},
		{"gzip twice", gzipped(packed), "unpack it"},
		{"cut gzip header", packed[:4], "truncated"},
		{"cut gzip", packed[:len(packed)-10], "truncated"},
		{"wrong checksum", packed[:len(packed)-8] + "12345678", "damaged"},
	} {
		if _, err := readAll(strings.NewReader(c.input)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

// terminal counts how often it has reported the end of input.
type terminal struct {
	typed io.Reader
	ends  int
}

func (r *terminal) Read(p []byte) (int, error) {
	n, err := r.typed.Read(p)
	if err != nil {
		r.ends++
	}
	return n, err
}

func TestOneCtrlDEndsTheInput(t *testing.T) {
	for _, typed := range []string{"", "\n", "a line\n", strings.Repeat("a line\n", headSize)} {
		r := &terminal{typed: strings.NewReader(typed)}
		if got, err := readAll(r); err != nil || got != typed || r.ends != 1 {
			t.Errorf("%.20q: got %.20q, %v after %d ends", typed, got, err, r.ends)
		}
	}
}

func TestReadFile(t *testing.T) {
	const limit = 1 << 20
	path := filepath.Join(t.TempDir(), "file.yaml")
	if _, err := ReadFile(path, limit); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	full := strings.Repeat("x", limit)
	for content, want := range map[string]error{
		full: nil, full + "x": ErrTooLarge, gzipped(full + "x"): ErrTooLarge, "a\x00": ErrNotText,
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		text, err := ReadFile(path, limit)
		switch {
		case !errors.Is(err, want):
			t.Errorf("%.10q: got %v, want %v", content, err, want)
		case err == nil && string(text) != content:
			t.Errorf("%.10q: got %d bytes", content, len(text))
		case err != nil && !strings.HasPrefix(err.Error(), path):
			t.Errorf("%v does not name the file", err)
		}
	}
}
