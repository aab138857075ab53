package status

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

func debugLog() string {
	var log strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&log, "unit-db-%d: 10:14:%02d INFO juju.worker.uniter.operation ran \"update-status\" hook "+
			"(via hook dispatching script: dispatch)\n", i%40, i%60)
		fmt.Fprintf(&log, "2026-01-01 10:14:%02d DEBUG juju.worker.dependency engine.go:618 "+
			"\"uniter\" manifold worker started at %d\n", i%60, i)
		fmt.Fprintf(&log, "machine-%d: 10:14:02 WARNING juju.apiserver connection is shut down\n", i%9)
	}
	return log.String()
}

func BenchmarkDecode(b *testing.B) {
	log := debugLog()
	for name, text := range map[string]string{
		"plain":           log,
		"colour and CRLF": strings.NewReplacer("INFO", "\x1b[32mINFO\x1b[0m", "\n", "\r\n").Replace(log),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				decoded, err := Decode(strings.NewReader(text))
				if err != nil {
					b.Fatal(err)
				}
				_, _ = io.Copy(io.Discard, decoded)
			}
		})
	}
}

func BenchmarkExtract(b *testing.B) {
	log := debugLog()
	b.SetBytes(int64(len(log)))
	b.ReportAllocs()
	for b.Loop() {
		_, _ = io.Copy(io.Discard, Extract(strings.NewReader(log), time.Time{}))
	}
}

// largeJSON is 20,000 units in 200 applications, each unit written by a format that takes its number.
func largeJSON(model, unit string) string {
	const bindings = `"endpoint-bindings":{"":"a","up":"a","down":"a","peers":"a","db":"a","logs":"a","public":"a"}`
	apps := make([]string, 200)
	for a := range apps {
		units := make([]string, 100)
		for u := range units {
			units[u] = fmt.Sprintf(`"app%d/%d":`+unit, a, u, u)
		}
		related := fmt.Sprintf(`"relations":{"up":["app%d"],"down":["app%d"],"peers":["app%d"]}`, a+1, a-1, a)
		apps[a] = fmt.Sprintf(`"app%d":{"charm":"ch:amd64/app-7",%s,%s,"units":{%s}}`,
			a, related, bindings, strings.Join(units, ","))
	}
	return `{"model":` + model + `,"applications":{` + strings.Join(apps, ",") + "}}"
}

func BenchmarkReadJSON(b *testing.B) {
	text := largeJSON(`{"name":"big"}`,
		`{"workload-status":{"current":"active","message":"Unit is ready","since":"01 Jan 2026 10:00:00Z"},`+
			`"juju-status":{"current":"idle","since":"01 Jan 2026 10:00:00Z","version":"3.6.14"},`+
			`"machine":"%d","public-address":"192.0.2.1"}`)
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		mustRead(b, text)
	}
}

func BenchmarkEntities(b *testing.B) {
	full := decodeReply(b, largeJSON(`{"name":"big"}`,
		`{"workload-status":{"status":"active"},"agent-status":{"status":"idle"},"machine":"%d","opened-ports":["80/tcp"]}`))
	b.ReportAllocs()
	for b.Loop() {
		for e := range Entities(full) {
			_ = e
		}
	}
}
