package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
)

// Limits bound one walk. Past any of them it is refused.
type Limits struct {
	// Depth is how many archives may be inside each other.
	Depth int
	// Members counts all that is found, and Opened the files that are read.
	Members, Opened int64
	// Bytes is the unpacked size of all that has to be read or decompressed.
	Bytes int64
}

// DefaultLimits are far above the crashdump of a large cloud.
func DefaultLimits() Limits {
	return Limits{Depth: 8, Members: 5_000_000, Opened: 100_000, Bytes: 32 << 30}
}

// maxWindow bounds the memory of one decompressor. It allows xz -9, and zstd --ultra -22 or --long.
const maxWindow = 128 << 20

// ErrLimit is in the error of a walk that passed one of its Limits.
var ErrLimit = errors.New("past the limit")

// budget counts against the limits, and ends the walk at the first that is passed.
type budget struct {
	limits                 Limits
	refuse                 context.CancelCauseFunc
	members, opened, bytes atomic.Int64
}

func newBudget(limits Limits, refuse context.CancelCauseFunc) *budget {
	return &budget{limits: cmp.Or(limits, DefaultLimits()), refuse: refuse}
}

func (b *budget) check(within bool, path, format string, limit any) bool {
	if !within {
		b.refuse(fmt.Errorf("%s is %w of %s; give jtop a part of the bundle", path, ErrLimit, fmt.Sprintf(format, limit)))
	}
	return within
}

func (b *budget) allowsDepth(path string, depth int) bool {
	return b.check(depth <= b.limits.Depth, path, "%d nested archives", b.limits.Depth)
}

func (b *budget) addMember(path string) bool {
	return b.check(b.members.Add(1) <= b.limits.Members, path, "%d members", b.limits.Members)
}

func (b *budget) addOpened(path string) bool {
	return b.check(b.opened.Add(1) <= b.limits.Opened, path, "%d files to read", b.limits.Opened)
}

// addBytes takes a size that an archive claims, which may be anything.
func (b *budget) addBytes(path string, size int64) bool {
	within := 0 <= size && size <= b.limits.Bytes && b.bytes.Add(size) <= b.limits.Bytes
	return b.check(within, path, "%g GiB unpacked", float64(b.limits.Bytes)/(1<<30))
}

// metered counts what is read, and stops when the walk does.
type metered struct {
	ctx    context.Context
	source io.Reader
	add    func(n int64)
}

func (m metered) Read(p []byte) (int, error) {
	if err := context.Cause(m.ctx); err != nil {
		return 0, err
	}
	n, err := m.source.Read(p)
	if m.add != nil {
		m.add(int64(n))
	}
	return n, err
}
