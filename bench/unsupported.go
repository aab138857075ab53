//go:build !linux

package main

import "log"

func main() { log.Fatal("the benchmark reads Linux's process accounting: run it on Linux") }
