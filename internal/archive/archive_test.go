package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// collector wants all but what is called "secret", and keeps each member's content or error by name.
type collector struct {
	mu     sync.Mutex
	read   map[string]string
	failed map[string]error
	types  map[string]Type
}

func (c *collector) Wants(m Member) bool {
	c.types[m.Name] = m.Type
	return !strings.Contains(m.Name, "secret")
}

func (c *collector) Read(m Member, r io.Reader) {
	text, err := io.ReadAll(r)
	if err != nil {
		c.Failed(m, err)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.read[m.Name] = string(text)
}

func (c *collector) Failed(m Member, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failed[m.Name] = err
}

func collect(ctx context.Context, limits Limits, inputs ...Input) (*collector, error) {
	c := &collector{read: map[string]string{}, failed: map[string]error{}, types: map[string]Type{}}
	return c, Walk(ctx, inputs, c, Options{Limits: limits})
}

func walkBytes(t *testing.T, data string) *collector {
	t.Helper()
	c, err := collect(t.Context(), Limits{}, Input{Path: "-", Reader: strings.NewReader(data)})
	must(t, err)
	return c
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type files = map[string]string

func tarOf(t testing.TB, members files) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		must(t, w.WriteHeader(&tar.Header{Name: name, Size: int64(len(members[name]))}))
		_, err := io.WriteString(w, members[name])
		must(t, err)
	}
	must(t, w.Close())
	return b.String()
}

func zipOf(t testing.TB, members files) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		member, err := w.Create(name)
		must(t, err)
		_, err = io.WriteString(member, members[name])
		must(t, err)
	}
	must(t, w.Close())
	return b.String()
}

func gzipOf(t testing.TB, text string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := io.WriteString(w, text)
	must(t, errors.Join(err, w.Close()))
	return b.String()
}

func folderOf(t *testing.T, members files) string {
	dir := t.TempDir()
	for name, text := range members {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

func noise(size int) string {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return string(data)
}

func expectRead(t *testing.T, c *collector, want files) {
	t.Helper()
	if diff := cmp.Diff(want, c.read); diff != "" || len(c.failed) > 0 {
		t.Errorf("failed: %v\n%s", c.failed, diff)
	}
}

func TestEveryCompressionIsRead(t *testing.T) {
	want := files{"top/a.log": "one\n", "top/big.log": strings.Repeat("line\n", 2<<20), "top/empty": ""}
	for _, program := range []string{"gzip", "xz", "zstd", "bzip2"} {
		t.Run(program, func(t *testing.T) {
			if _, err := exec.LookPath(program); err != nil {
				t.Skip(err)
			}
			compress := exec.Command(program, "-1")
			compress.Stdin = strings.NewReader(tarOf(t, want))
			packed, err := compress.Output()
			must(t, err)
			expectRead(t, walkBytes(t, string(packed)), want)
			if c := walkBytes(t, string(packed[:len(packed)-3])); !errors.Is(c.failed[""], errCutShort) {
				t.Errorf("with no end: %v", c.failed)
			}
		})
	}
}

func TestNestedArchivesAreTheSameInEveryContainer(t *testing.T) {
	members := files{
		"a.log.gz":   gzipOf(t, "rotated"),
		"secret.zip": zipOf(t, files{"hidden": "no"}),
		"d/in.zip":   zipOf(t, files{"x.tar.gz": gzipOf(t, tarOf(t, files{"./deep.log": "deep", "../../up": "up"}))}),
	}
	want := files{"a.log.gz": "rotated", "d/in.zip/x.tar.gz/deep.log": "deep", "d/in.zip/x.tar.gz/up": "up"}
	packed := folderOf(t, files{"tar": tarOf(t, members), "zip": zipOf(t, members)})
	for _, path := range []string{folderOf(t, members), packed + "/tar", packed + "/zip"} {
		inputs := []Input{{Path: path}}
		c, err := collect(t.Context(), Limits{}, inputs...)
		must(t, err)
		expectRead(t, c, want)

		var again []byte
		must(t, Reopen(t.Context(), inputs, path+"/d/in.zip/x.tar.gz/deep.log", func(r io.Reader) (err error) {
			again, err = io.ReadAll(r)
			return err
		}))
		if string(again) != "deep" {
			t.Errorf("reopened %q", again)
		}
		if err := Reopen(t.Context(), inputs, path+"/absent", nil); !errors.Is(err, errGone) {
			t.Errorf("reopening what is not there: %v", err)
		}
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	outside := folderOf(t, files{"a.log": "outside"})
	dir := folderOf(t, files{"real/a.log": "inside"})
	for name, target := range (files{"alias": "real", "out": outside, "b.log": outside + "/a.log", "loop": "."}) {
		must(t, os.Symlink(target, filepath.Join(dir, name)))
	}
	named := filepath.Join(t.TempDir(), "named")
	must(t, os.Symlink(dir, named))
	c, err := collect(t.Context(), Limits{}, Input{Path: named})
	must(t, err)
	expectRead(t, c, files{"real/a.log": "inside"})
	if c.types["b.log"] != Link {
		t.Errorf("types: %v", c.types)
	}
}

func TestAFIFOIsNotOpened(t *testing.T) {
	dir := t.TempDir()
	if err := exec.Command("mkfifo", filepath.Join(dir, "a.log")).Run(); err != nil {
		t.Skip(err)
	}
	c, err := collect(t.Context(), Limits{}, Input{Path: dir})
	must(t, err)
	expectRead(t, c, files{})
	if c.types["a.log"] != Special {
		t.Errorf("types: %v", c.types)
	}
}

func TestACutArchiveGivesWhatCameFirst(t *testing.T) {
	members := files{"a": "first", "b": "second", "c": noise(1 << 20)}
	for name, data := range map[string]string{
		"tar": tarOf(t, members), "tar.gz": gzipOf(t, tarOf(t, members)), "zip": zipOf(t, members),
	} {
		c := walkBytes(t, data[:len(data)/2])
		partial := c.read["c"]
		if c.read["a"] != "first" || c.read["b"] != "second" || partial == "" || !strings.HasPrefix(members["c"], partial) {
			t.Errorf("%s: read %.20q", name, c.read)
		}
		if !errors.Is(c.failed[""], errCutShort) || !errors.Is(c.failed["c"], errCutShort) {
			t.Errorf("%s: failed %v", name, c.failed)
		}
	}
}

func TestATarThatIsCutBetweenMembersSaysSo(t *testing.T) {
	c := walkBytes(t, tarOf(t, files{"a": "first", "b": "second"})[:1024])
	if c.read["a"] != "first" || !errors.Is(c.failed[""], errCutShort) {
		t.Errorf("read %q, failed %v", c.read, c.failed)
	}
}

func TestABadMemberCostsOnlyItself(t *testing.T) {
	c := walkBytes(t, zipOf(t, files{"a.gz": "\x1f\x8bnot gzip at all", "b.tar.xz": "text", "c": "fine"}))
	reported := errors.Is(c.failed["a.gz"], errDamaged) && errors.Is(c.failed["b.tar.xz"], errNotArchive)
	if c.read["c"] != "fine" || !reported {
		t.Errorf("read %q, failed %v", c.read, c.failed)
	}
}

func TestAZipMemberThatEndsEarlyIsDamaged(t *testing.T) {
	packed := []byte(zipOf(t, files{"a": strings.Repeat("text ", 1000)}))
	const packedSizeAt = 20 // in its entry of the index
	binary.LittleEndian.PutUint32(packed[bytes.Index(packed, []byte("PK\x01\x02"))+packedSizeAt:], 5)
	if c := walkBytes(t, string(packed)); !errors.Is(c.failed["a"], errDamaged) {
		t.Errorf("failed %v", c.failed)
	}
}

func TestAHugeWindowIsRefused(t *testing.T) {
	const frameWithWindowOf1GiB = "\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00"
	if c := walkBytes(t, frameWithWindowOf1GiB); !errors.Is(c.failed[""], errWindow) {
		t.Errorf("failed %v", c.failed)
	}
}

// tempWatcher lists the temporary folder while a file is being read.
type tempWatcher struct {
	Visitor
	seen []os.DirEntry
}

func (w *tempWatcher) Wants(m Member) bool { return m.Name == "a" }

func (w *tempWatcher) Read(Member, io.Reader) { w.seen, _ = os.ReadDir(os.TempDir()) }

func TestALargeZipFromAPipeLeavesNothingEvenWhileItIsRead(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	data := zipOf(t, files{"a": "text", "big": noise(mostInMemory + 1)})
	if c := walkBytes(t, data); c.read["a"] != "text" || len(c.failed) > 0 {
		t.Errorf("failed %v", c.failed)
	}
	w := new(tempWatcher)
	must(t, Walk(t.Context(), []Input{{Path: "-", Reader: strings.NewReader(data)}}, w, Options{}))
	if len(w.seen) > 0 {
		t.Errorf("the temporary folder held %v", w.seen)
	}
}

func TestLimits(t *testing.T) {
	limits := Limits{Depth: 2, Members: 10, Opened: 5, Bytes: 1 << 20}
	many := func(prefix string, n int) files {
		members := files{}
		for i := range n {
			members[fmt.Sprint(prefix, i)] = ""
		}
		return members
	}
	nest := func(inner string) string { return tarOf(t, files{"in.tar": inner}) }
	large := strings.Repeat("x", 2<<20)
	for _, test := range []struct{ data, want string }{
		{nest(tarOf(t, many("a", 4))), ""},
		{nest(nest(tarOf(t, many("a", 1)))), "2 nested archives"},
		{tarOf(t, many("secret", 11)), "10 members"},
		{zipOf(t, many("a", 6)), "5 files to read"},
		{tarOf(t, files{"secret": large})[:1024], "GiB unpacked"}, // by its header alone
		{zipOf(t, files{"a": large}), "GiB unpacked"},
		{tarOf(t, files{"a.gz": gzipOf(t, large)}), "GiB unpacked"},
	} {
		_, err := collect(t.Context(), limits, Input{Path: "-", Reader: strings.NewReader(test.data)})
		if errors.Is(err, ErrLimit) != (test.want != "") || !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("want %q, got %v", test.want, err)
		}
	}
}

func TestSniffLosesNothing(t *testing.T) {
	tarred := tarOf(t, files{"a": noise(1 << 18)})
	for data, want := range map[string]bool{
		"": false, "BZh is text": false, gzipOf(t, noise(1<<18)): false, "\x1f\x8b": false,
		tarred: true, gzipOf(t, tarred): true, zipOf(t, nil): true,
	} {
		whole, packed := Sniff(strings.NewReader(data))
		got, err := io.ReadAll(whole)
		if err != nil || packed != want || string(got) != data {
			t.Errorf("%.10q: packed %v, %d of %d bytes, %v", data, packed, len(got), len(data), err)
		}
	}
}

func FuzzWalk(f *testing.F) {
	members := files{"a.log": "text", "b/c.gz": gzipOf(f, "more")}
	zipped := zipOf(f, members)
	for _, seed := range []string{zipped, zipped[:len(zipped)-30], gzipOf(f, tarOf(f, files{"z.zip": zipped}))} {
		f.Add(seed)
	}
	limits := Limits{Depth: 3, Members: 100, Opened: 100, Bytes: 1 << 20}
	f.Fuzz(func(t *testing.T, data string) {
		c, err := collect(t.Context(), limits, Input{Path: "-", Reader: strings.NewReader(data)})
		if err != nil && !errors.Is(err, ErrLimit) {
			t.Fatal(err)
		}
		for name := range c.types {
			if slices.Contains(strings.Split(name, "/"), "..") || strings.HasPrefix(name, "/") {
				t.Errorf("%q is outside the archive", name)
			}
		}
	})
}
