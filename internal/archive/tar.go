package archive

import (
	"archive/tar"
	"errors"
	"io"
	"io/fs"
)

// mostPadding bounds what is read past a tar's end, on the way to its compression's checksum.
const mostPadding = 16 << 20

func (w *walker) tar(parent Member, r io.Reader, depth int) error {
	source := &sticky{source: metered{ctx: w.ctx, source: r}}
	members := tar.NewReader(source)
	for w.ctx.Err() == nil {
		header, err := members.Next()
		if errors.Is(err, io.EOF) && source.err != nil { // a whole tar marks its own end
			return errCutShort
		}
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, io.LimitReader(source, mostPadding))
			return describe(err)
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) { // a name is only a label
			return describe(err)
		}
		w.tarMember(parent, header, members, depth)
	}
	return nil
}

func (w *walker) tarMember(parent Member, header *tar.Header, r io.Reader, depth int) {
	mode := header.FileInfo().Mode()
	if header.Typeflag == tar.TypeLink {
		mode = fs.ModeSymlink
	}
	m := parent.child(header.Name, mode, header.ModTime)
	var wanted bool
	if mode.IsDir() || header.Typeflag == tar.TypeXGlobalHeader {
		w.budget.addMember(m.Path)
	} else {
		wanted = w.wants(m)
	}
	if !wanted && isSparse(header) { // lastlog can claim terabytes, and costs nothing to pass
		return
	}
	if w.budget.addBytes(m.Path, header.Size) && wanted {
		w.member(m, described{r}, depth)
	}
}

func isSparse(header *tar.Header) bool {
	pax := header.PAXRecords
	return header.Typeflag == tar.TypeGNUSparse || pax["GNU.sparse.major"] != "" || pax["GNU.sparse.size"] != ""
}
