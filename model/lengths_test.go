package model

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"jtop/internal/fixture"
)

func TestLongestFollowsEveryChange(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		b := NewBuilder(Meta{})
		var taken []*Snapshot
		for range 30 {
			key := MachineKey(strconv.Itoa(rapid.IntRange(0, 3).Draw(t, "machine")))
			switch rapid.IntRange(0, 4).Draw(t, "step") {
			case 0:
				b.Remove(key, time.Time{})
			case 1:
				b = ResumeBuilder(b.Snapshot())
			default:
				name := strings.Repeat("é", rapid.IntRange(0, maxLength+5).Draw(t, "length"))
				b.Put(Entity{Key: key, Details: Details{Hostname: name}}, time.Time{})
			}
			taken = append(taken, b.Snapshot())
		}
		for _, snap := range taken {
			var want Lengths
			for e := range snap.All() {
				want.Hostname = max(want.Hostname, min(len([]rune(e.Hostname)), maxLength))
			}
			if got := snap.Longest(Unit, Machine); got != want {
				t.Fatalf("got %+v, want %+v", got, want)
			}
		}
	})
}
