package main

import (
	"os"
	"runtime/debug"
)

// Go lets the heap double between collections, and a large model's full status comes on top of the model itself.
// A memory limit would bound that too, but a model that outgrew it would be collected without a pause.
const heapGrowthPercent = 50

func init() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(heapGrowthPercent)
	}
}
