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
		{"!ceph", "ceph-osd/0", "", false},
		{"!ceph", "cinder-api-hacluster-php/0", "", true},
		{"!ready", "db/0", "unit is ready", false},
		{"! az: !az:", "db/0", "", true},
		{"hook failed:", "db/0", "hook failed: install", true},
		{"hook failed:", "db/0", "hook failed", false},
		{"vault:certificates", "db/0", "waits for vault:certificates", true},
		{"app:db", "web/0", "relation app:db is missing", true},
	} {
		if got := Parse(c.filter).Matches(c.name, c.text); got != c.want {
			t.Errorf("%q on %q, %q = %v", c.filter, c.name, c.text, got)
		}
	}
}

func TestFacts(t *testing.T) {
	item := &Item{
		Name: "db/0", State: "blocked idle", Text: "no error here",
		Own:    Pack(nil, Fact{Address, "10.0.0.12,fd00::1"}, Fact{Port, "8080/tcp"}),
		Shared: Pack(nil, Fact{Charm, "mysql"}),
		Host:   Pack(nil, Fact{Zone, "AZ1"}, Fact{Hostname, "Node-7"}),
	}
	shown := func() string { return "db/0 blocked" }
	for filter, want := range map[string][]Fact{
		"FD00::1":          {{Address, "fd00::1"}},
		"ip:fd00::":        {{Address, "fd00::1"}},
		"10.0.0.1":         {{Address, "10.0.0.12"}},
		"az:az1 node-7":    {{Zone, "AZ1"}, {Hostname, "Node-7"}},
		"charm:mysql 8080": {{Charm, "mysql"}, {Port, "8080/tcp"}},
		"state:idle":       {{State, "idle"}},
		"state:block !az2": {},
		"zone:az1":         {{Zone, "AZ1"}},
		"az:node":          nil,
		"state:error":      nil,
		"state:locked":     nil,
		"!az:AZ1":          nil,
		"!node-7":          nil,
		"az1node":          nil,
	} {
		q := Parse(filter)
		if got := q.Accepts(item); got != (want != nil) {
			t.Errorf("%q accepts: %v", filter, got)
		} else if reasons := q.Reasons(item, shown); got && !slices.Equal(reasons, want) {
			t.Errorf("%q matches by %v, want %v", filter, reasons, want)
		}
	}
}

func TestRankPrefersTheCloserName(t *testing.T) {
	if got := Parse("nova").Rank([]string{"neutron-ovs-agent/0", "vault/0", "nova/0"}); !slices.Equal(got, []int{2, 0}) {
		t.Errorf("ranked %v", got)
	}
}
