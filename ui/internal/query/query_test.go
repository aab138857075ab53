package query

import (
	"slices"
	"testing"
)

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		filter, name, text string
		want               bool
	}{
		{"", "db/0", "active", true},
		{"nvc", "nova-compute/1", "active", true},
		{"nova", "neutron-openvswitch/1", "active", false},
		{"HOOK fail", "db/0", "error hook failed", true},
		{"hkfl", "db/0", "error hook failed", false},
		{"db blocked", "db/0", "active", false},
		{"日語", "日本語/0", "", true},
	} {
		if got := Parse(c.filter).Matches(c.name, c.text); got != c.want {
			t.Errorf("%q on %q, %q = %v", c.filter, c.name, c.text, got)
		}
	}
}

func TestRankPrefersTheCloserName(t *testing.T) {
	if got := Parse("nova").Rank([]string{"neutron-ovs-agent/0", "vault/0", "nova/0"}); !slices.Equal(got, []int{2, 0}) {
		t.Errorf("ranked %v", got)
	}
}
