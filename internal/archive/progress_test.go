package archive

import (
	"fmt"
	"io"
	"path/filepath"
	"testing"
)

// progressWatcher notes how far the walk says it is when it comes to one member.
type progressWatcher struct {
	progress Progress
	name     string
	share    float64
}

func (w *progressWatcher) Wants(m Member) bool {
	if done, total := w.progress.Bytes(); filepath.Base(m.Name) == w.name {
		w.share = float64(done) / float64(total)
	}
	return true
}

func (w *progressWatcher) Read(_ Member, r io.Reader) { _, _ = io.Copy(io.Discard, r) }

func (w *progressWatcher) Failed(Member, error) {}

func TestProgressIsHalfWayAtTheMiddleMember(t *testing.T) {
	const count, size = 10, 200 << 10
	members, text := files{}, noise(count*size)
	for i := range count {
		members[fmt.Sprint(i, ".log")] = text[i*size:][:size]
	}
	for name, content := range map[string]string{
		"plain.zip":      zipOf(t, members),
		"plain.tar.gz":   gzipOf(t, tarOf(t, members)),
		"tar-in.zip":     zipOf(t, files{"dump.tar.gz": gzipOf(t, tarOf(t, members))}),
		"zip-in.tar":     tarOf(t, files{"dump.zip": zipOf(t, members)}),
		"zip-in-zip.zip": zipOf(t, files{"dump.zip": zipOf(t, members)}),
	} {
		w := &progressWatcher{name: "5.log"}
		input := Input{Path: filepath.Join(folderOf(t, files{name: content}), name)}
		must(t, Walk(t.Context(), []Input{input}, w, Options{Progress: &w.progress}))
		if w.share < 0.4 || w.share > 0.6 {
			t.Errorf("%s: at its middle, the progress is %.2f", name, w.share)
		}
		if done, total := w.progress.Bytes(); done != total {
			t.Errorf("%s: at its end, the progress is %d of %d", name, done, total)
		}
	}
}
