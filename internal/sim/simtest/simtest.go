// Package simtest starts simulated controllers for tests.
package simtest

import (
	"testing"

	"jtop/internal/sim"
)

// Start runs a controller until the test ends, and returns it with the directory of a client store for it.
func Start(t testing.TB, options sim.Options) (c *sim.Controller, store string) {
	t.Helper()
	c, err := sim.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	store = t.TempDir()
	if err := c.WriteStore(store); err != nil {
		t.Fatal(err)
	}
	return c, store
}
