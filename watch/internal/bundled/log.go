package bundled

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"jtop/internal/bundle"
	"jtop/internal/diagnose"
	"jtop/internal/diagnose/logscan"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

// The most that is kept on each side of the line that a log is opened at. Both sides together fit the screen's buffer.
const mostLines, mostBytes = 4000, 3 << 19

// ReadLog emits the lines of an entity round a place. With a zero place it finds one, and with a zero key it emits
// the lines of all.
func (s Source) ReadLog(ctx context.Context, key model.Key, at model.Place, emit func(model.LogLine)) (err error) {
	if at.File == "" {
		at, err = s.placeOf(key)
		if err != nil {
			return err
		}
	}
	isOwn := func(file bundle.LogFile) bool { return file.File == at.File && file.Entity == key.ID }
	x := &excerpt{cited: at.Line}
	if !slices.ContainsFunc(s.Model.LogFiles, isOwn) {
		x.entity = key.ID
	}
	err = s.Bundle.Open(ctx, at.File, x.read)
	if err == nil || len(x.before.lines)+len(x.after.lines) > 0 {
		x.emit(at.File, emit)
	}
	return err
}

// excerpt keeps the lines of a log that are nearest to one of them.
type excerpt struct {
	// cited is the number of that line, or 0 for the end. entity, if set, is the unit or machine whose lines are kept.
	cited  int
	entity string

	before, after side
	// skipping is set within another entity's record.
	skipping bool
	dropped  int
	full     bool
}

type side struct {
	lines []logline.Line
	bytes int
}

func (s *side) add(line logline.Line) {
	s.lines = append(s.lines, line)
	s.bytes += len(line.Whole)
}

func (s *side) dropFirst() {
	s.bytes -= len(s.lines[0].Whole)
	s.lines[0] = logline.Line{}
	s.lines = s.lines[1:]
}

func (s *side) isFull() bool { return len(s.lines) >= mostLines || s.bytes >= mostBytes }

var errEnough = errors.New("enough has been read")

// untilFull ends a long log early.
type untilFull struct {
	text    io.Reader
	excerpt *excerpt
}

func (r untilFull) Read(p []byte) (int, error) {
	if r.excerpt.full {
		return 0, errEnough
	}
	return r.text.Read(p)
}

func (x *excerpt) read(text io.Reader) error {
	lines := bufio.NewReaderSize(untilFull{text, x}, 64<<10)
	if x.entity == "" { // every line counts, so those that are too early need no parsing
		x.dropped = max(x.cited-1-mostLines, 0)
	}
	skipped := x.dropped
	if err := skipLines(lines, skipped); err != nil {
		return fmt.Errorf("cannot reach line %d again: %w", x.cited, err)
	}
	_, err := logscan.ParseLines(lines, func(line *logline.Line) {
		line.Number += skipped
		x.add(line)
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

func skipLines(lines *bufio.Reader, count int) error {
	for count > 0 {
		switch _, err := lines.ReadSlice('\n'); {
		case err == nil:
			count--
		case !errors.Is(err, bufio.ErrBufferFull):
			return err
		}
	}
	return nil
}

func (x *excerpt) add(line *logline.Line) {
	if line.Tag != "" || line.Entity != "" {
		x.skipping = x.entity != "" && line.Entity != x.entity && line.Machine() != x.entity
	}
	if line.Number == x.cited && x.skipping { // as when a machine is spoken of by its provisioner
		x.entity, x.skipping = "", false
	}
	switch {
	case x.skipping:
	case x.cited == 0 || line.Number < x.cited:
		for x.before.isFull() {
			x.before.dropFirst()
			x.dropped++
		}
		x.before.add(*line)
	case x.after.isFull():
		x.full = true
	default:
		x.after.add(*line)
	}
}

func (x *excerpt) emit(file string, emit func(model.LogLine)) {
	notice := func(text string) { emit(model.LogLine{Notice: true, Text: text}) }
	if x.dropped > 0 {
		notice("left out: the " + diagnose.Count(x.dropped, "line") + " before these")
	}
	for _, line := range slices.Concat(x.before.lines, x.after.lines) {
		shown := shownLine(&line)
		shown.Place, shown.Cited = model.Place{File: model.Clean(file), Line: line.Number}, line.Number == x.cited
		emit(shown)
	}
	if x.full {
		notice("left out: the rest of the file")
	}
}

func shownLine(line *logline.Line) model.LogLine {
	shown, text := model.LogLine{Source: model.Clean(line.Module)}, line.Whole
	if line.StartsRecord() {
		word, _, _ := strings.Cut(line.Text, " ")
		text = line.Message
		if slices.Contains([]string{"TRACE", "DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"}, word) {
			shown.Level = word
		}
	}
	switch {
	case logline.IsDated(line.Time):
		shown.Time = line.Time
	case !line.Time.IsZero():
		shown.Source = strings.TrimSpace(line.Time.Format(time.TimeOnly) + " " + shown.Source)
	}
	shown.Text = model.Clean(logline.Clip(text))
	return shown
}
