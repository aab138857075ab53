package debuglog

import (
	"bytes"
	_ "embed" // for chatter
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// chatter has the lines that a hook writes on its way, with fields in braces.
//
//go:embed chatter.txt
var chatter string

var field = regexp.MustCompile(`\{(?:unit|hook|n|word|hex|ip)\}`)

// LastHook is the hook that is failing at the end of a UnitLog with Failing set. It fails on a full disk.
const LastHook = "config-changed"

// UnitLog describes a file of /var/log/juju.
type UnitLog struct {
	Unit  string
	Start time.Time
	// Size is in bytes. The log passes it by one hook's lines, and then those of LastHook.
	Size    int
	Seed    uint64
	Failing bool
}

// Bytes imitates a unit's log at DEBUG. A hook runs every few minutes; one in a hundred fails, and passes on a retry.
func (u UnitLog) Bytes() []byte {
	w := &unitWriter{unit: u.Unit, now: u.Start, random: rand.New(rand.NewPCG(u.Seed, 2))}
	w.words = strings.Fields("amqp ceph certificates cluster database dns haproxy identity image ingress ldap logging " +
		"memcache metrics neutron nova nrpe ovsdb peers placement secrets storage vault website")
	for line := range strings.Lines(chatter) {
		w.chatter = append(w.chatter, split(line))
	}
	for w.log.Len() < u.Size {
		w.nextHook()
	}
	if u.Failing {
		w.hook = LastHook
		w.fail("OSError: [Errno 28] No space left on device")
	}
	return w.log.Bytes()
}

// split cuts a line into its fields and the text between them.
func split(line string) (parts []string) {
	last := 0
	for _, at := range field.FindAllStringIndex(line, -1) {
		parts, last = append(parts, line[last:at[0]], line[at[0]:at[1]]), at[1]
	}
	return append(parts, line[last:])
}

type unitWriter struct {
	log        bytes.Buffer
	random     *rand.Rand
	chatter    [][]string
	words      []string
	unit, hook string
	now        time.Time
}

func (w *unitWriter) oneOf(choices ...string) string { return choices[w.random.IntN(len(choices))] }

func (w *unitWriter) nextHook() {
	w.now = w.now.Add(time.Duration(30+w.random.IntN(270)) * time.Second)
	w.hook = w.oneOf("update-status", "update-status", "update-status", "config-changed", "leader-settings-changed",
		w.oneOf(w.words...)+"-relation-changed")
	for range 3 + w.random.IntN(30) {
		w.write(w.chatter[w.random.IntN(len(w.chatter))])
	}
	switch w.random.IntN(100) {
	case 0:
		w.fail(w.oneOf(
			"requests.exceptions.ConnectionError: HTTPConnectionPool(host='{ip}', port=8200): Max retries exceeded",
			"subprocess.CalledProcessError: Command '['apt-get', 'install', 'lib{word}']' returned non-zero exit status 100.",
			"KeyError: '{word}'",
			"RuntimeError: request {hex} was not answered"))
	case 1, 2:
		w.line(`ERROR juju.worker.dependency engine.go:695 "log-sender" manifold worker returned unexpected error: ` +
			"sending log message: write tcp {ip}:{n}: use of closed network connection")
	}
	w.line(`INFO juju.worker.uniter.operation runhook.go:186 ran "{hook}" hook (via hook dispatching script: dispatch)`)
}

func (w *unitWriter) fail(exception string) {
	const stderr = "WARNING unit.{unit}.{hook} logger.go:60 "
	charm := "/var/lib/juju/agents/unit-" + strings.ReplaceAll(w.unit, "/", "-") + "/charm"
	w.line(stderr + "Traceback (most recent call last):")
	for range 3 + w.random.IntN(6) {
		w.line(stderr + `  File "` + charm + `/venv/ops/{word}.py", line {n}, in _{word}`)
		w.line(stderr + "    return self._{word}(event)")
	}
	w.line(stderr + `  File "` + charm + `/./src/charm.py", line 73, in _reconcile`)
	w.line(stderr + "    self._configure()")
	w.line(stderr + exception)
	w.line(`ERROR juju.worker.uniter.operation runhook.go:180 hook "{hook}" (via hook dispatching script: dispatch) ` +
		"failed: exit status 1")
	w.line(`INFO juju.worker.uniter resolver.go:180 awaiting error resolution for "{hook}" hook`)
	w.now = w.now.Add(5 * time.Second)
}

func (w *unitWriter) line(text string) { w.write(split(text + "\n")) }

func (w *unitWriter) write(parts []string) {
	w.now = w.now.Add(time.Duration(w.random.IntN(400)) * time.Millisecond)
	w.log.WriteString(w.now.Format(time.DateTime + " "))
	for _, part := range parts {
		w.log.WriteString(w.fill(part))
	}
}

func (w *unitWriter) fill(part string) string {
	switch part {
	case "{unit}":
		return w.unit
	case "{hook}":
		return w.hook
	case "{n}":
		return strconv.Itoa(w.random.IntN(1000))
	case "{word}":
		return w.oneOf(w.words...)
	case "{hex}":
		return strconv.FormatUint(w.random.Uint64(), 16)
	case "{ip}":
		return fmt.Sprint("10.20.0.", w.random.IntN(250))
	}
	return part
}
