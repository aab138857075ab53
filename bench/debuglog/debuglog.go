// Package debuglog makes the log that jtop's speed at reading logs is measured on.
package debuglog

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

// Write imitates "juju debug-log --replay" on a busy model of 200 units, in which some hooks keep failing.
// It writes whole lines until it has reached size, and always the same ones.
func Write(out io.Writer, size int) error {
	// In each line, %[1]s is an application, %[2]d a unit's number and %[3]d a number that makes the line unique.
	entries := []struct {
		weight int
		text   string
	}{
		{120, `INFO juju.worker.uniter.operation runhook.go:186 ran "update-status" hook (via hook dispatching script: dispatch)`},
		{30, `INFO juju.worker.uniter.operation runhook.go:186 ran "database-relation-changed" hook (via hook dispatching script: dispatch)`},
		{150, `DEBUG unit.%[1]s/%[2]d.juju-log server.go:325 Emitting Juju event update_status via OperatorCharm/on/update_status[%[3]d].`},
		{100, `DEBUG unit.%[1]s/%[2]d.juju-log server.go:325 ops 2.17.0 up and running.`},
		{100, `INFO unit.%[1]s/%[2]d.juju-log server.go:325 database:%[3]d: Invoking reactive handler: hooks/relations/tls-certificates/requires.py:109:broken:certificates`},
		{100, `DEBUG juju.worker.uniter.remotestate watcher.go:%[3]d got a relation units change for %[1]s/%[2]d: {map[%[1]s/1:{%[3]d}] map[] []}`},
		{80, `DEBUG juju.machinelock machinelock.go:186 machine lock "machine-lock" acquired for %[1]s/%[2]d uniter (run relation-changed (%[3]d; unit: %[1]s/0) hook)`},
		{80, `INFO unit.%[1]s/%[2]d.juju-log server.go:325 HTTP Request: GET https://10.152.183.1/apis/apps/v1/namespaces/prod/statefulsets/%[1]s?v=%[3]d "HTTP/1.1 200 OK"`},
		{80, `DEBUG unit.%[1]s/%[2]d.install logger.go:60 Get:%[3]d http://archive.ubuntu.com/ubuntu jammy-updates/main amd64 Packages [1,792 kB]`},
		{60, `DEBUG juju.worker.dependency engine.go:580 "leadership-tracker" manifold worker started at 2026-01-01 10:00:00.%[3]d +0000 UTC`},
		{40, `INFO juju.api apiclient.go:687 connection established to "wss://192.0.2.1:17070/model/00000000-0000-4000-8000-000000000001/api"`},
		{40, `WARNING unit.%[1]s/%[2]d.config-changed logger.go:60 /usr/lib/python3/dist-packages/pkg.py:%[3]d: DeprecationWarning: this call is deprecated`},
		{14, `ERROR juju.worker.dependency engine.go:695 "log-sender" manifold worker returned unexpected error: sending log message: write tcp 192.0.2.7:%[3]d: use of closed network connection`},
		{3, "ERROR unit.%[1]s/%[2]d.juju-log server.go:325 Uncaught exception while in charm code:\nTraceback (most recent call last):\n" +
			strings.Repeat("  File \"/var/lib/juju/agents/unit-%[1]s-%[2]d/charm/venv/ops/main.py\", line 441, in main\n    _emit_charm_event(charm, dispatcher.event_name)\n", 4) +
			"subprocess.CalledProcessError: Command '['apt-get', 'install', 'pkg%[3]d']' returned non-zero exit status 100.\n" +
			`unit-%[1]s-%[2]d: 2026-01-01 10:00:00 ERROR juju.worker.uniter.operation runhook.go:180 hook "install" (via hook dispatching script: dispatch) failed: exit status 1`},
		{2, `INFO juju.worker.uniter resolver.go:180 awaiting error resolution for "install" hook`},
		{1, `WARNING juju.worker.provisioner provisioner_task.go:1510 failed to start machine %[2]d (cannot run instance: Quota exceeded for cores: Requested 4, but already used 20 of 20 cores (req-%[3]d)), retrying in 10s (9 more attempts)`},
	}
	var pool []string
	for _, entry := range entries {
		for range entry.weight {
			pool = append(pool, "unit-%[1]s-%[2]d: 2026-01-01 10:%02[4]d:%02[5]d "+entry.text+"\n")
		}
	}
	apps := strings.Fields("keystone nova-compute ceph-osd mysql-innodb-cluster vault glance cinder neutron-api ovn-chassis rabbitmq-server")
	random := rand.New(rand.NewPCG(1, 2))
	log := bufio.NewWriter(out)
	for size > 0 {
		n, err := fmt.Fprintf(log, pool[random.IntN(len(pool))], apps[random.IntN(len(apps))], random.IntN(20), random.IntN(1e6), random.IntN(60), random.IntN(60))
		if err != nil {
			return err
		}
		size -= n
	}
	return log.Flush()
}
