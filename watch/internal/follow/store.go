package follow

import (
	"context"
	"crypto/sha256"
	"os"
	"path/filepath"
	"strings"
	"time"

	"jtop/internal/clock"
	"jtop/internal/juju"
	"jtop/model"
)

// SelectModel chooses a model from the client store, by the juju command's -m and -c. With juju.ErrBootstrapping the
// target is still filled in.
func SelectModel(getenv func(string) string, modelFlag, controllerFlag string) (juju.Target, error) {
	store, err := juju.LoadStore(getenv)
	if err != nil {
		return juju.Target{}, err
	}
	return store.Select(modelFlag, controllerFlag)
}

// SetName names the model in a Meta. name may be "owner/model".
func SetName(meta *model.Meta, controller, name string) {
	meta.Controller, meta.Name = controller, name
	if owner, bare, qualified := strings.Cut(name, "/"); qualified {
		meta.Owner, meta.Name = owner, bare
	}
}

// StoredLogin is a digest of the files that a login is made from.
type StoredLogin [sha256.Size]byte

// ReadStoredLogin reads those of a target.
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

// AwaitChange returns when the target's files differ from these, or ctx ends.
func (l StoredLogin) AwaitChange(ctx context.Context, target juju.Target, period time.Duration) {
	for ReadStoredLogin(target) == l {
		if !clock.Sleep(ctx, period) {
			return
		}
	}
}
