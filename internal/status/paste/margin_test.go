package paste

import "testing"

func TestMargin(t *testing.T) {
	for line, want := range map[string]string{
		"> >   db/0":                        "   db/0",
		"2026-01-01 10:14:02,123 0 started": " 0 started",
		"[10:14:02] > x":                    " x",
		"  0/lxd/1 down":                    "  0/lxd/1 down",
		"10 started 2001:db8::1":            "10 started 2001:db8::1",
		"0\tstarted\t10:14:02":              "0\tstarted\t10:14:02",
	} {
		if got := string(TrimMargin([]byte(line))); got != want {
			t.Errorf("%q left %q, want %q", line, got, want)
		}
	}
}
