package juju

import (
	"fmt"
	"sync/atomic"
	"testing"
)

// scaling connects to a scripted controller that gives one answer to every call but the login, and counts them.
func scaling(t *testing.T, version string, machineManager int, answer string) (*Conn, *atomic.Int32) {
	t.Helper()
	const login = `"response":{"server-version":%q,"facades":[{"name":"Client","versions":[8]},` +
		`{"name":"Application","versions":[22]},{"name":"MachineManager","versions":[%d]}]}`
	var calls atomic.Int32
	_, e, opts := serveTLS(t, scripted(func(call scriptedCall) string {
		if call.Method == "Login" {
			return fmt.Sprintf(login, version, machineManager)
		}
		calls.Add(1)
		return answer
	}))
	return e.connect(t, opts), &calls
}

func TestADryRunIsSentOnlyToAControllerThatKnowsIt(t *testing.T) {
	for _, c := range []struct {
		version string
		facade  int
		want    int32
	}{
		{"2.9.0", 6, 0}, {"2.9.47", 9, 0}, {"3.0.3", 9, 0}, {"3.6.14", 9, 0},
		{"2.9.99", 10, 0}, {"3.0.9", 10, 0}, {"3.0-rc1", 10, 0},
		{"3.1.2", 10, 1}, {"4.0.12", 11, 1},
	} {
		conn, calls := scaling(t, c.version, c.facade, `"response":{"results":[{"info":{"machine-id":"1"}}]}`)
		_, err := conn.PreviewRemoval(t.Context(), "1")
		wantEqual(t, fmt.Sprint("calls to ", c), calls.Load(), c.want)
		if c.want == 0 {
			wantError(t, err, ErrNotSent, "would really remove 1")
		} else {
			check(t, err)
		}
	}
}

func TestARemovalListsWhatGoesWithTheMachine(t *testing.T) {
	conn, _ := scaling(t, "3.6.14", 10, `"response":{"results":[{"info":{"machine-id":"1",
		"destroyed-units":[{"tag":"unit-ceph-osd-2"}],"destroyed-storage":[{"tag":"storage-osd-devices-0"}],
		"detached-storage":[{"tag":"storage-data-1"}],"destroyed-containers":[{"info":{"machine-id":"1/lxd/0"}}]}}]}`)
	removal, err := conn.PreviewRemoval(t.Context(), "1")
	check(t, err)
	wantEqual(t, "the removal", fmt.Sprint(removal), "{[ceph-osd/2] [osd-devices/0 data/1] 1}")
}

func TestAnEmptyReplyToScalingIsUnknown(t *testing.T) {
	for _, answer := range []string{`{}`, `{"results":[{}],"units":[""]}`, `{"results":[],"units":["a/1","a/2"]}`} {
		conn, _ := scaling(t, "3.6.14", 10, `"response":`+answer)
		_, err := conn.AddUnit(t.Context(), "a", Placement{})
		wantError(t, err, ErrReplyLost)
		_, err = conn.PreviewRemoval(t.Context(), "1")
		wantError(t, err, ErrReplyLost)
		_, err = conn.ForceRemoveMachine(t.Context(), "1")
		wantError(t, err, ErrReplyLost)
	}
}

func TestScalingSendsNoNameThatJujuWouldNotGive(t *testing.T) {
	conn, calls := scaling(t, "3.6.14", 10, `"response":{}`)
	for _, id := range []string{"", "db/0", "1-lxd-0", "1/lxd"} {
		_, err := conn.ForceRemoveMachine(t.Context(), id)
		wantError(t, err, ErrNotSent)
		_, err = conn.AddUnit(t.Context(), "db", InNewContainer(id))
		wantError(t, err, ErrNotSent)
	}
	_, err := conn.AddUnit(t.Context(), "db/0", Placement{})
	wantError(t, err, ErrNotSent)
	wantEqual(t, "calls", calls.Load(), 0)
}
