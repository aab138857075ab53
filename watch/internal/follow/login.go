package follow

import (
	"context"
	"crypto/sha256"
	"os"
	"path/filepath"
	"time"

	"jtop/internal/clock"
	"jtop/internal/juju"
)

// StoredLogin is a digest of the files that a login is made from.
type StoredLogin [sha256.Size]byte

// ReadStoredLogin returns the digest of a target's files as they are now.
func ReadStoredLogin(target juju.Target) StoredLogin {
	var all []byte
	if store := target.Store(); store != nil {
		cookies := filepath.Join("cookies", target.Controller.Name+".json")
		for _, name := range []string{"accounts.yaml", "controllers.yaml", cookies} {
			text, _ := os.ReadFile(filepath.Join(store.Dir, name)) // a file that is absent counts as empty
			all = append(all, text...)
		}
	}
	return sha256.Sum256(all)
}

// AwaitChange returns when the target's files no longer have this digest, or ctx ends.
func (l StoredLogin) AwaitChange(ctx context.Context, target juju.Target, period time.Duration) {
	for ReadStoredLogin(target) == l {
		if !clock.Sleep(ctx, period) {
			return
		}
	}
}
