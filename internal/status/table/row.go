// Package table cuts the rows of juju status's tables into cells, with or without their headers and padding.
package table

import "fmt"

// Section is one of the tables that juju status prints.
type Section int

// The sections. None is that of a line that is no row.
const (
	None Section = iota
	Models
	SAAS
	Apps
	Units
	Machines
	Offers
	Relations
	Storage
	sectionCount
)

// Column is what a cell holds, whatever a release of Juju calls it.
type Column int

// The columns. State is a unit's workload status, a machine's agent status, and the only status of anything else.
const (
	ignored Column = iota
	Name
	State
	Agent
	Message
	Controller
	Cloud
	Version
	Timestamp
	Scale
	Charm
	Store
	Channel
	Revision
	OS
	URL
	Machine
	Address
	Ports
	Instance
	Base
	Zone
	Requirer
	Interface
	Unit
	Pool
	Size
	SLA
	Exposed
	Type
	Mountpoint
	Application
	Connected
	Endpoint
	Role
	columnCount
)

// Row is one row of a table, or a remark on a line.
type Row struct {
	// Section is None for a line that only has Doubts.
	Section Section
	Line    int
	Cells   [columnCount]string
	// Header is the last header that the section had, or nil.
	Header *Header
	// Indented marks a unit that is set further in than principals are.
	Indented bool
	// AfterCut says that lines were left out, by a mark such as "[...]", since the row before.
	AfterCut bool
	// Partial marks a row that ends before its statuses do. In section None, it marks a line that may be a lost row.
	Partial bool
	// Doubts say where the row could be read in another way.
	Doubts []string
}

// Doubt adds to Doubts.
func (r *Row) Doubt(format string, args ...any) {
	r.Doubts = append(r.Doubts, fmt.Sprintf(format, args...))
}
