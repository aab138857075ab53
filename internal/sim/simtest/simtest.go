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

// StartAll runs several controllers, whose names must differ, with one client store. The first is the current one.
func StartAll(t testing.TB, options ...sim.Options) (all []*sim.Controller, store string) {
	t.Helper()
	for _, each := range options {
		var c *sim.Controller
		c, store = Start(t, each)
		all = append(all, c)
	}
	if err := all[0].WriteStore(store, all[1:]...); err != nil {
		t.Fatal(err)
	}
	return all, store
}
