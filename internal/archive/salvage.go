package archive

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

const (
	zipMemberMagic = "PK\x03\x04"
	// sizeFollowsFlag marks a member whose size comes only after its data.
	sizeFollowsFlag = 1 << 3
	// mostTrailer is the size of that trailer.
	mostTrailer = 24
)

// zipHeader is what a zip has before each member's name and data.
type zipHeader struct {
	Magic                              [4]byte
	Version, Flags, Method, Time, Date uint16
	Checksum, PackedSize, Size         uint32
	NameLength, ExtraLength            uint16
}

// salvage walks a zip that has lost its index, by the headers of its members, as far as they can be followed.
func (w *walker) salvage(parent Member, source io.Reader, depth int) {
	r := bufio.NewReaderSize(source, bufferSize)
	for w.ctx.Err() == nil {
		name, data := nextSalvaged(r)
		if data == nil {
			return
		}
		m := parent.child(name, 0, time.Time{})
		data = &sticky{source: w.charged(m, data)}
		if !strings.HasSuffix(name, "/") && w.wants(m) {
			w.member(m, described{data}, depth)
		}
		if _, err := io.Copy(io.Discard, data); err != nil {
			return
		}
	}
}

// nextSalvaged returns the next member, which must be read to its end. data is nil if there is none.
func nextSalvaged(r *bufio.Reader) (name string, data io.Reader) {
	ahead, _ := r.Peek(mostTrailer + len(zipMemberMagic))
	start := bytes.Index(ahead, []byte(zipMemberMagic))
	if start < 0 {
		return "", nil
	}
	_, _ = r.Discard(start) // it is in the buffer
	var header zipHeader
	if binary.Read(r, binary.LittleEndian, &header) != nil {
		return "", nil
	}
	names := make([]byte, int(header.NameLength)+int(header.ExtraLength))
	if _, err := io.ReadFull(r, names); err != nil || header.Flags&encryptedFlag != 0 {
		return "", nil
	}
	name = string(names[:header.NameLength])
	hasSize := header.Flags&sizeFollowsFlag == 0 && header.PackedSize != math.MaxUint32
	switch {
	case header.Method == zip.Deflate: // it reads no byte past its own end from a bufio.Reader
		return name, flate.NewReader(r)
	case header.Method == zip.Store && (hasSize || strings.HasSuffix(name, "/")):
		return name, io.LimitReader(r, int64(header.PackedSize))
	}
	return "", nil
}
