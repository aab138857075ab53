package juju

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"jtop/internal/fixture"
)

func describeUnreadable(entities []Unreadable) string {
	var names []string
	for _, entity := range entities {
		names = append(names, string(entity.Kind)+":"+entity.ID)
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}

// realCaptures are FullStatus replies of real controllers.
var realCaptures = []string{
	"2.4.5-fullstatus-lost-down.json",
	"2.8.3-fullstatus-hook-failed.json",
	"2.8.3-fullstatus-no-units.json",
}

func TestDecodeRealCaptures(t *testing.T) {
	for _, name := range realCaptures {
		body, err := os.ReadFile(fixture.Shared(t, "upstream", "captures", name))
		check(t, err)
		status, err := DecodeFullStatus(body)
		check(t, err)
		var units int
		for _, application := range status.Applications {
			for _, unit := range application.Units {
				units += 1 + len(unit.Subordinates)
			}
		}
		wantEqual(t, name+" unreadable", describeUnreadable(status.Unreadable), "")
		wantEqual(t, name+" units", units, bytes.Count(body, []byte(`"workload-status"`)))
		wantEqual(t, name+" applications", len(status.Applications), bytes.Count(body, []byte(`"can-upgrade-to"`)))
	}
}

func TestDecodeToleratesOddValues(t *testing.T) {
	decode := func(members string) *Machine {
		status, err := DecodeFullStatus([]byte(`{"machines":{"0":{` + members + `}},"novel":[1]}`))
		check(t, err)
		if len(status.Unreadable) > 0 {
			t.Fatalf("%s: %v", members, status.Unreadable)
		}
		return status.Machines["0"]
	}
	notTimes := []string{`null`, `""`, `"soon"`, `17`, `{}`, `"0001-01-01T00:00:00Z"`, `"1970-01-01T00:00:00Z"`}
	for _, since := range notTimes {
		wantEqual(t, since, decode(`"agent-status":{"since":`+since+`}`).Agent.Since.IsZero(), true)
	}
	since := decode(`"agent-status":{"since":"2026-01-01T11:00:00.5+01:00"}`).Agent.Since
	wantEqual(t, "since", since.UTC(), time.Date(2026, 1, 1, 10, 0, 0, 5e8, time.UTC))
	for base, want := range map[string]Base{
		`null`:                     "",
		`{"name":"","channel":""}`: "",
		`"ubuntu@22.04"`:           "ubuntu@22.04",
		`{"name":"ubuntu","channel":"22.04/stable"}`: "ubuntu@22.04",
	} {
		wantEqual(t, base, decode(`"base":`+base).Base, want)
	}
	for data, want := range map[string]StatusData{
		`{"relation-id":0}`:           {RelationID: "0"},
		`{"relation-id":"12"}`:        {RelationID: "12"},
		`{"relation-id":[4]}`:         {},
		`[1,2,3]`:                     {},
		`{"hook":7,"transient":true}`: {Transient: true},
		`{"hook":"install","x":{}}`:   {Hook: "install"},
	} {
		wantEqual(t, data, decode(`"agent-status":{"data":`+data+`}`).Agent.Data, want)
	}
	wantEqual(t, "repeated key, invalid UTF-8", decode("\"hostname\":\"a\",\"hostname\":\"b\xff\"").Hostname, "b\ufffd")
}

func TestMalformedEntityCostsOnlyItself(t *testing.T) {
	const soundMachines = `"machines":{"0":{"containers":{"0/lxd/0":{"hostname":"kept"}}}}`
	for _, c := range []struct{ members, want string }{
		{`"applications":{"a":{"units":{"a/0":{"leader":"planted"},"a/1":{}}}}`, "unit:a/0"},
		{`"applications":{"a":{"units":{"a/0":{"subordinates":{"s/0":null}}}}}`, "unit:s/0"},
		{`"applications":{"a":{"units":{"a/0":{"subordinates":{"s/0":7}}},"int":1e999}}`, "application:a unit:a/0 unit:s/0"},
		{`"applications":{"a":{"units":[]}}`, "application:a"},
		{`"relations":[{"id":"planted","key":"a:x"},null,{}]`, "relation: relation:a:x"},
		{`"storage":{},"volumes":[{"volume-tag":"volume-1","info":3}]`, "storage: volume:volume-1"},
		{`"remote-applications":{"r":[]},"offers":{"o":null}`, "applicationOffer:o remoteApplication:r"},
		{`"model":{"name":"m","model-status":"planted"}`, "model:m"},
	} {
		status, err := DecodeFullStatus([]byte(`{` + c.members + `,` + soundMachines + `}`))
		check(t, err)
		wantEqual(t, c.members, describeUnreadable(status.Unreadable), c.want)
		wantEqual(t, "what follows", status.Machines["0"].Containers["0/lxd/0"].Hostname, "kept")
		wantEqual(t, "nil entries", status.hasNull(), false)
		wantEqual(t, "a value quoted", strings.Contains(fmt.Sprint(status.Unreadable), "planted"), false)
	}
}

func TestDecodeRefusesWhatIsNoStatus(t *testing.T) {
	for _, body := range []string{``, `{}`, `null`, `[]`, `"planted"`, `{"machines":"planted"}`, `{"machines":{"0":{`} {
		if _, err := DecodeFullStatus([]byte(body)); err == nil || strings.Contains(err.Error(), "planted") {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

const mixedBatch = `[
	["unit","change",{"name":"a/0","ports":7,"workload-status":{"current":"error","data":{"hook":"install"},"err":{}}}],
	["unit","change",{"name":"a/1","agent-status":"planted"}],
	["action","change",{"status":"done","results":{"key":"planted"}}],
	["novel","whatever"],
	["application","change",{"name":"a","config":{"password":"planted"}},"more"],
	["machine","rename",{"id":"1"}], ["machine","change",{}], ["model","change",null], ["unit"], 7, null,
	["machine","remove",{"id":"0","base":"ubuntu@22.04"}]
]`

func TestBatch(t *testing.T) {
	var batch Batch
	check(t, json.Unmarshal([]byte(mixedBatch), &batch, lenient()))
	wantEqual(t, "unreadable", describeUnreadable(batch.Unreadable), ": : machine: machine:1 model: unit: unit:a/1")
	if len(batch.Deltas) != 3 {
		t.Fatalf("got %+v", batch.Deltas)
	}
	failed := Status{Status: "error", Data: StatusData{Hook: "install"}}
	wantEqual(t, "status", Status(batch.Deltas[0].Unit.Workload), failed)
	wantEqual(t, "application", *batch.Deltas[1].Application, ApplicationDelta{Name: "a"})
	wantEqual(t, "a change is a removal", batch.Deltas[0].Removed, false)
	wantEqual(t, "removal", batch.Deltas[2].Removed, true)
	wantEqual(t, "base", batch.Deltas[2].Machine.Base, "ubuntu@22.04")
	wantEqual(t, "a value quoted", strings.Contains(fmt.Sprint(batch.Unreadable), "planted"), false)
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(mixedBatch))
	f.Add(largeStatus(2))
	f.Add([]byte(`{"model":7,"machines":{"0":{"containers":{"0/lxd/0":null}}},"filesystems":[{"storage":{"kind":""}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if status, err := DecodeFullStatus(data); err == nil && status.hasNull() {
			t.Error("a nil entity got through")
		}
		var batch Batch
		_ = json.Unmarshal(data, &batch, lenient())
		for _, d := range batch.Deltas {
			if d == (Delta{Kind: d.Kind, Removed: d.Removed}) {
				t.Error("a delta without an entity got through")
			}
		}
	})
}

// Formats of whole entities, as Juju 3.6 sends them.
const (
	statusJSON = `{"status":%q,"info":%q,"data":{},"since":%q,"kind":"","version":"3.6.14","life":""}`

	machineJSON = `"%d":{"agent-status":%s,"instance-status":%s,"modification-status":%s,` +
		`"hostname":"node-%[1]d","dns-name":%[5]q,"ip-addresses":[%[5]q],"instance-id":"i-%08[1]d",` +
		`"display-name":"","base":{"name":"ubuntu","channel":"22.04/stable"},"id":"%[1]d",` +
		`"network-interfaces":` + interfacesJSON + `,"containers":{},` +
		`"constraints":"arch=amd64","hardware":"arch=amd64 cores=4 mem=16384M",` +
		`"jobs":["JobHostUnits"],"has-vote":false,"wants-vote":false}`
	interfacesJSON = `{"eth0":{"ip-addresses":[%[5]q],"mac-address":"00:16:3e:00:00:01",` +
		`"gateway":"10.0.0.1","space":"alpha","is-up":true}}`

	unitJSON = `"app-%d/%d":{"agent-status":%s,"workload-status":%s,"workload-version":"1.2.3",` +
		`"machine":"%d","opened-ports":["443/tcp"],"public-address":%q,"charm":"","subordinates":null}`
	applicationJSON = `"app-%d":{"charm":"ch:amd64/app-7","units":{%s},"status":%s}`
	modelJSON       = `{"model":{"name":"big"},"machines":{%s},"applications":{%s}}`

	unitDeltaJSON = `["unit","change",{"model-uuid":"0b7e","name":"app-%d/%d","application":"app-%[1]d",` +
		`"base":"ubuntu@22.04","charm-url":"ch:amd64/app-7","life":"alive",` +
		`"public-address":"10.0.0.1","private-address":"10.0.0.1","machine-id":"%[3]d",` +
		`"ports":[],"port-ranges":null,"principal":"","subordinate":false,` +
		`"workload-status":{"current":"active","message":"Unit is ready","since":"2026-01-01T10:00:00.1Z","version":""},` +
		`"agent-status":{"current":"idle","message":"","since":"2026-01-01T10:00:00.1Z","version":"3.6.14"}}]`
)

// largeStatus has the keys of a 3.6 reply, with 50 units to an application and 4 to a machine.
func largeStatus(units int) []byte {
	var machines, applications, members []string
	for i := range units {
		since := time.Unix(1767225600+int64(i), 123456789).UTC().Format(time.RFC3339Nano)
		status := func(value, message string) string { return fmt.Sprintf(statusJSON, value, message, since) }
		address := fmt.Sprintf("10.0.%d.%d", i/4/256, i/4%256)
		idle := status("idle", "")
		if i%4 == 0 {
			machine := fmt.Sprintf(machineJSON, i/4, status("started", ""), status("running", "Deployed"), idle, address)
			machines = append(machines, machine)
		}
		unit := fmt.Sprintf(unitJSON, i/50, i%50, idle, status("active", "Unit is ready"), i/4, address)
		members = append(members, unit)
		if i%50 == 49 || i == units-1 {
			application := fmt.Sprintf(applicationJSON, i/50, strings.Join(members, ","), status("active", ""))
			applications = append(applications, application)
			members = nil
		}
	}
	return fmt.Appendf(nil, modelJSON, strings.Join(machines, ","), strings.Join(applications, ","))
}

func BenchmarkDecodeFullStatus(b *testing.B) {
	for _, units := range []int{2000, 20000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) {
			body := largeStatus(units)
			b.SetBytes(int64(len(body)))
			b.ReportAllocs()
			for b.Loop() {
				_, err := DecodeFullStatus(body)
				check(b, err)
			}
		})
	}
}

// BenchmarkReply decodes 20,000 units as a call does, from the pieces that they were read into.
func BenchmarkReply(b *testing.B) {
	body := slices.Concat([]byte(`{"request-id":2,"response":`), largeStatus(20000), []byte(`}`))
	x := pendingCall{reply: slices.Collect(slices.Chunk(body, 256<<10))}
	b.SetBytes(int64(len(body)))
	b.ReportAllocs()
	for b.Loop() {
		_, err := decodeFullStatus(x.unmarshal)
		check(b, err)
	}
}

func BenchmarkFirstBatch(b *testing.B) {
	deltas := make([]string, 20000)
	for i := range deltas {
		deltas[i] = fmt.Sprintf(unitDeltaJSON, i/50, i%50, i/4)
	}
	body := []byte("[" + strings.Join(deltas, ",") + "]")
	b.SetBytes(int64(len(body)))
	b.ReportAllocs()
	for b.Loop() {
		check(b, json.Unmarshal(body, new(Batch), lenient()))
	}
}
