package catalog

import "testing"

func TestBuiltinPassesTheChecksOfOwnFiles(t *testing.T) {
	if _, err := loadBuiltin(true); err != nil {
		t.Fatal(err)
	}
}
