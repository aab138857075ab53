//go:build !linux

// Command bench measures jtop beside its baselines. It needs Linux.
package main

import "log"

func main() { log.Fatal("the benchmark reads Linux's process accounting: run it on Linux") }
