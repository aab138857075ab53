package model

import (
	"strings"
	"testing"
)

func TestAKubeconfigsPathIsNoKey(t *testing.T) {
	path := "/home/Ops/" + strings.Repeat("a", 54)
	if Clean(path) == path {
		t.Fatal("the path should look like a line of a private key")
	}
	if got := (ClusterAccess{Kubeconfig: path + "\x1b[2J"}).cleaned().Kubeconfig; got != path {
		t.Errorf("got %q", got)
	}
}
