// Package debuglog makes the logs that jtop's speed at reading is measured on.
package debuglog

import (
	"bufio"
	_ "embed" // for entries
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
)

// entries are separated by blank lines. Each is a weight, a space, and a format in which %[1]s is an application,
// %[2]d a unit's number and %[3]d a number that makes the line unique.
//
//go:embed entries.txt
var entries string

// Write imitates "juju debug-log --replay" on a busy model of 200 units, in which some hooks keep failing.
// It writes whole lines until it has reached size, and always the same ones.
func Write(out io.Writer, size int) error {
	formats, err := weightedFormats()
	if err != nil {
		return err
	}
	apps := []string{
		"keystone", "nova-compute", "ceph-osd", "mysql-innodb-cluster", "vault",
		"glance", "cinder", "neutron-api", "ovn-chassis", "rabbitmq-server",
	}
	random := rand.New(rand.NewPCG(1, 2))
	log := bufio.NewWriter(out)
	for size > 0 {
		format, app := formats[random.IntN(len(formats))], apps[random.IntN(len(apps))]
		unit, unique := random.IntN(20), random.IntN(1e6)
		minute, second := random.IntN(60), random.IntN(60)
		n, err := fmt.Fprintf(log, format, app, unit, unique, minute, second)
		if err != nil {
			return err
		}
		size -= n
	}
	return log.Flush()
}

// weightedFormats lists the format of each entry as many times as its weight.
func weightedFormats() ([]string, error) {
	var formats []string
	for entry := range strings.SplitSeq(strings.TrimSpace(entries), "\n\n") {
		number, text, _ := strings.Cut(entry, " ")
		weight, err := strconv.Atoi(number)
		if err != nil {
			return nil, fmt.Errorf("an entry of entries.txt has no weight: %w", err)
		}
		for range weight {
			formats = append(formats, "unit-%[1]s-%[2]d: 2026-01-01 10:%02[4]d:%02[5]d "+text+"\n")
		}
	}
	return formats, nil
}
