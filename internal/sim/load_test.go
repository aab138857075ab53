package sim_test

import (
	"fmt"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"time"

	"jtop/internal/sim"
)

func TestChurnLeavesTheHeapFlat(t *testing.T) {
	c, m, _ := withUnit(t, sim.Options{})
	connect(t, c).watch() // and never reads again
	next := 0
	churn := func() int64 {
		for range 12000 {
			next++
			id := strconv.Itoa(next)
			m.AddMachine(id)
			m.AddUnit("db/"+id, id)
			m.SetWorkload("db/0", "waiting", id)
			m.Log("db/0", "INFO", "juju", id)
			m.Remove(id)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	warm := churn()
	churn()
	if grown := churn() - warm; grown > 1<<20 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
}

func TestConcurrentChangesAllReachAWatcher(t *testing.T) {
	c, m := start(t, sim.Options{})
	units := m.Fill(8)
	cl := connect(t, c)
	cl.watch()
	var writers sync.WaitGroup
	defer writers.Wait()
	for _, unit := range units {
		writers.Go(func() {
			for i := range 200 {
				m.SetWorkload(unit, "waiting", strconv.Itoa(i))
				m.Log(unit, "INFO", "juju", m.Entity(unit).Workload.Message)
				c.SetSkew(time.Duration(i))
			}
			m.SetWorkload(unit, "active", "last")
		})
	}
	for finished := 0; finished < len(units); cl.status() {
		batch := cl.next()
		for _, unit := range units {
			if batch.at("unit change "+unit, "workload-status", "message").String() == "last" {
				finished++
			}
		}
	}
}

func forSizes(b *testing.B, run func(b *testing.B, cl *client, m *sim.Model, units []string)) {
	for _, size := range []int{200, 2000, 20000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			c, m := start(b, sim.Options{})
			run(b, connect(b, c), m, m.Fill(size))
		})
	}
}

func BenchmarkChange(b *testing.B) {
	forSizes(b, func(b *testing.B, cl *client, m *sim.Model, units []string) {
		cl.watch()
		for i := 0; b.Loop(); i++ {
			m.SetWorkload(units[i%200], "active", strconv.Itoa(i))
		}
	})
}

func BenchmarkFullStatus(b *testing.B) {
	forSizes(b, func(b *testing.B, cl *client, _ *sim.Model, _ []string) {
		for b.Loop() {
			cl.send("Client.FullStatus", "{}")
			reply, err := cl.read()
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(float64(len(reply)), "reply-bytes")
		}
	})
}
