package logscan

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

// statusRow is an entity's status at one time. Its kind is empty if it is not to be diagnosed.
type statusRow struct {
	line   int
	kind   model.Kind
	entity string
	// of tells the statuses of one entity apart, as "workload".
	of              string
	status, message string
	// at is zero unless a status log gives it.
	at time.Time
}

func workloadRow(line int, unit, status, message string) statusRow {
	return statusRow{line: line, kind: model.Unit, entity: unit, of: "workload", status: status, message: message}
}

var (
	// libjujuRow is how python-libjuju, and so most charms' CI, prints a unit that it is waiting for.
	libjujuRow = regexp.MustCompile(`^([a-z][a-z0-9-]*/\d+) \[(\w+)\] (\w+):(?: (.*))?$`)
	// jubilantRow is how Jubilant prints a change.
	jubilantRow = regexp.MustCompile(`^\[([a-z][a-z0-9-]*/\d+)\] status(?: changed)?: (?:.* -> )?(\w+)(?: \((.*)\))?$`)
)

func parseWaitRow(number int, text string) (statusRow, bool) {
	first, rest, _ := strings.Cut(text, " ")
	switch { // spares most lines the patterns
	case !strings.Contains(first, "/"):
	case strings.HasPrefix(rest, "["):
		if row := libjujuRow.FindStringSubmatch(text); row != nil {
			return workloadRow(number, row[1], statusOf(row[2], row[3]), row[4]), true
		}
	case strings.HasPrefix(rest, "status"):
		if row := jubilantRow.FindStringSubmatch(text); row != nil {
			return workloadRow(number, row[1], row[2], row[3]), true
		}
	}
	return statusRow{}, false
}

// statusOf takes maintenance in a running hook for that hook, whose message only names the step that it has reached.
func statusOf(agent, workload string) string {
	if agent == "executing" && workload == "maintenance" {
		return agent
	}
	return workload
}

// isRowOfStatus is true of a line that a status log or a test's wait prints.
func isRowOfStatus(l *logline.Line) bool {
	_, isWaitRow := parseWaitRow(l.Number, logline.Collapse(l.Text))
	return isWaitRow || splitStatusLogRow(l.Text) != nil
}

// lastStatuses holds the last word on each entity.
type lastStatuses struct{ rows []statusRow }

func (s *lastStatuses) set(row statusRow) {
	const most = 256
	i := slices.IndexFunc(s.rows, func(known statusRow) bool { return known.entity == row.entity && known.of == row.of })
	if i >= 0 {
		s.rows[i] = row
	} else if len(s.rows) < most {
		s.rows = append(s.rows, row)
	}
}

// loggedStatus is how the reactive framework, and many charms, log a status that they set.
var loggedStatus = regexp.MustCompile(
	`status-set: (\w+): (.*)|\b(Active|Blocked|Waiting|Maintenance)Status\((?:message=)?['"](.*)['"]\)`)

// noteLogged takes only a block: a charm logs every step of its progress.
func (s *lastStatuses) noteLogged(l *logline.Line) {
	found := loggedStatus.FindStringSubmatch(l.Message)
	if found == nil {
		return
	}
	row := workloadRow(l.Number, l.Entity, strings.ToLower(found[1]+found[3]), found[2]+found[4])
	if row.status != "blocked" {
		row.kind = ""
	}
	s.set(row)
}

// longWait is the threshold for a wait on a live model, by default.
const longWait = 20 * time.Minute

// isOverdue takes a wait to have lasted, unless the log shows that it is new and that the unit is still running hooks.
func (s *lastStatuses) isOverdue(row statusRow) bool {
	if row.status != "waiting" && row.status != "maintenance" {
		return row.status != "active"
	}
	return !slices.ContainsFunc(s.rows, func(agent statusRow) bool {
		return agent.entity == row.entity && agent.status == "executing" && agent.at.Sub(row.at) < longWait
	})
}

func (s *lastStatuses) record(m *matcher) {
	fallbacks := map[string]string{"blocked": "unknown-blocked", "error": unknownError, "provisioning error": unknownError}
	for _, row := range s.rows {
		if row.kind == "" {
			continue
		}
		subject := catalog.Subject{Kind: row.kind, Status: row.status, Message: row.message, Overdue: s.isOverdue(row)}
		match, found := m.catalog.Match(subject)
		if id := fallbacks[row.status]; !found && id != "" {
			match, found = m.catalog.Fallback(id, row.message), true
		}
		if found {
			m.recordQuote(&logline.Line{Number: row.line, Entity: row.entity, Text: row.message}, match)
		}
	}
}
