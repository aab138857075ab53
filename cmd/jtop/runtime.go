package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// Go lets the heap double between collections, and a large model's full status comes on top of the model itself.
	// A memory limit would bound that too, but a model that outgrew it would be collected without a pause.
	heapGrowthPercent = 50
	// With two threads, a key waits while one decodes a full status and the other collects its garbage.
	// With more threads than cores, the kernel lets the key go first.
	leastThreads = 4
)

func init() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapGrowthPercent)
	}
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) < leastThreads {
		runtime.GOMAXPROCS(leastThreads)
	}
}
