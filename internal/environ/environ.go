// Package environ reads variables from an environment that has been passed in.
package environ

import (
	"runtime"
	"slices"
	"strings"
)

// List is an environment, as from os.Environ.
type List []string

// Get returns a variable's value, or "". The last of a name wins, and Windows ignores case.
func (l List) Get(name string) string {
	for _, entry := range slices.Backward(l) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}
