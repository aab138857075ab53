package logscan

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"jtop/internal/diagnose/logscan/history"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

// statusLog reads the output of juju show-status-log. Failed hooks go to the unit's history.
type statusLog struct {
	agents *agents
	// entity is the one that the file or the command names, or "".
	entity string
	// entry holds the lines so far of an entry in YAML.
	entry []string
	// failedOf is the type of the row that gave the last failed hook, and failedAt its time.
	failedOf string
	failedAt time.Time
}

const statusTimeLayout = "02 Jan 2006 15:04:05Z07:00"

var (
	statusLogRow = regexp.MustCompile(`^(\d\d \w{3} \d{4} [\d:]{8}\S*) +` +
		`(workload|application|model|saas|(?:juju-)?(?:unit|machine|container)) +(provisioning error|\w+) *(.*)$`)
	statusLogCommand = regexp.MustCompile(`\bshow-status-log\b.* ([a-z][a-z0-9-]*/\d+)\b`)
)

// splitStatusLogRow gives the whole row, its time, type, status and message, or nil.
func splitStatusLogRow(text string) []string {
	if len(text) < len(statusTimeLayout) || text[2] != ' ' || text[6] != ' ' { // spares most lines the pattern
		return nil
	}
	return statusLogRow.FindStringSubmatch(text)
}

// add returns the rows that end on a line, and reports whether the line is part of one.
func (s *statusLog) add(l *logline.Line) (rows []statusRow, isPart bool) {
	if strings.Contains(l.Text, "show-status-log") && !strings.Contains(l.Text, "agent lost") {
		if named := statusLogCommand.FindStringSubmatch(l.Text); named != nil {
			s.entity = named[1]
		}
	}
	entries, isPart := s.entries(l)
	for _, e := range entries {
		row := statusRow{l.Number, kindOfStatus(e.Type), s.entity, e.Type, e.Status, e.Message, e.Since.UTC()}
		if row.kind == model.Unit && s.addToHistory(row) {
			row.kind = ""
		}
		rows = append(rows, row)
	}
	return rows, isPart
}

// statusEntry is a row as YAML and JSON have it.
type statusEntry struct {
	Status, Message, Type string
	Since                 time.Time
}

var entryKey = regexp.MustCompile(`^(?:message|data|since|type):`)

// entries reads a row of the table, the JSON, which is one line, or an entry of the YAML, which ends with its type.
func (s *statusLog) entries(l *logline.Line) (entries []statusEntry, isPart bool) {
	const maxEntryLines = 40
	if fields := splitStatusLogRow(l.Text); fields != nil {
		at, _ := time.Parse(statusTimeLayout, fields[1]) // a row with no time is still a row
		return []statusEntry{{Status: fields[3], Message: fields[4], Type: fields[2], Since: at}}, true
	}
	var err error
	switch {
	case strings.HasPrefix(l.Text, `[{"status":`):
		err = json.Unmarshal([]byte(l.Text), &entries)
	case strings.HasPrefix(l.Text, "- status: "):
		s.entry = append(s.entry[:0], l.Message)
		return nil, true
	case len(s.entry) == 0 || len(s.entry) == 1 && !entryKey.MatchString(l.Text) || len(s.entry) == maxEntryLines:
		s.entry = nil
		return nil, false
	case !strings.HasPrefix(l.Text, "type: "):
		s.entry = append(s.entry, l.Message)
		return nil, true
	default:
		err = yaml.Unmarshal([]byte(strings.Join(append(s.entry, l.Message), "\n")), &entries)
		s.entry = nil
	}
	if err != nil || slices.ContainsFunc(entries, func(e statusEntry) bool { return e.Since.IsZero() }) {
		return nil, false // it is a list of something else
	}
	return entries, true
}

func kindOfStatus(of string) model.Kind {
	if of == "workload" {
		return model.Unit
	}
	return model.Kind(strings.TrimPrefix(of, "juju-"))
}

// addToHistory reports whether the row is only about hooks.
func (s *statusLog) addToHistory(row statusRow) bool {
	a, file, at := s.agents.named(row.entity), s.agents.source.File, row.at
	if a == nil {
		return false
	}
	if hook := model.FailedHook(row.message); hook != "" {
		isCopy := row.of != s.failedOf && at.Equal(s.failedAt)
		if !isCopy {
			report := Quote{File: file, Line: row.line, Text: logline.Clip(row.message)}
			a.history.Fail(history.Failure{Hook: hook, Time: at, Report: report})
			s.failedOf, s.failedAt = row.of, at
		}
		return true
	}
	if failing := a.history.Failing; len(failing) > 0 && row.of == s.failedOf && endsFailure(row, failing[0].Hook) {
		a.history.Pass(at, file, row.line)
	}
	return row.status == "executing"
}

// endsFailure is false of a retry, and of an action, which can run while a hook has failed.
func endsFailure(row statusRow, hook string) bool {
	if row.status == "executing" {
		return strings.Contains(row.message, " hook") && !strings.Contains(row.message, hook)
	}
	return row.status == "idle" || row.status == "active"
}
