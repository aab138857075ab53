package watch

import (
	"log/slog"
	"runtime"
	"slices"
	"strings"

	"jtop/internal/juju"
)

// tuning is the part of Options that only this package sets.
type tuning struct {
	timing timing
	// credentials lets the sessions of one picker share a typed password.
	credentials *juju.Credentials
	recorder    *recorder
}

func (o *Options) fillDefaults() {
	if o.timing == (timing{}) {
		o.timing = defaultTiming()
	}
	if o.credentials == nil {
		o.credentials = &juju.Credentials{}
	}
	if o.recorder == nil && o.Record != "" {
		o.recorder = &recorder{path: o.Record}
	}
	if o.Debug == nil {
		o.Debug = slog.New(slog.DiscardHandler)
	}
	if o.ReadOnly == nil {
		o.ReadOnly = func(string) string { return "" }
	}
}

// getenv reads Environ, in which the last of a name wins.
func (o *Options) getenv(name string) string {
	for _, entry := range slices.Backward(o.Environ) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}
