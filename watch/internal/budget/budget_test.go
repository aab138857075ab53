package budget_test

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"jtop/internal/clock"
	"jtop/internal/fixture"
	"jtop/watch/internal/budget"
)

var start = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func TestCallsStayWithinATenthButForTheLastTwo(t *testing.T) {
	fixture.Property(t, func(t *rapid.T) {
		var b budget.Budget
		now := start
		var lengths []time.Duration
		for range rapid.IntRange(3, 30).Draw(t, "calls") {
			turn := b.NextTurn()
			if rapid.Bool().Draw(t, "early") {
				turn = b.EarlyTurn()
			}
			now = clock.Later(now, turn)
			took := time.Duration(rapid.IntRange(1, 5000).Draw(t, "ms")) * time.Millisecond
			b.Spend(now, took)
			now = now.Add(took)
			lengths = append(lengths, took)
		}
		var paidFor time.Duration
		for _, took := range lengths[:len(lengths)-2] {
			paidFor += took
		}
		if elapsed := now.Sub(start); 10*paidFor > elapsed {
			t.Fatalf("%s of calls in %s", paidFor, elapsed)
		}
	})
}

func TestFirstCallsDoNotRunUpADebt(t *testing.T) {
	var b budget.Budget
	for i := range 20 {
		b.SpendOutOfTurn(start.Add(time.Duration(i)*time.Second), time.Second)
	}
	if got, want := b.NextTurn().Sub(start), 29*time.Second; got != want {
		t.Fatalf("the next turn is after %s, want %s", got, want)
	}
}
