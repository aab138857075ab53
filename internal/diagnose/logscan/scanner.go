package logscan

import (
	"cmp"
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/internal/diagnose/logscan/hookrun"
	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/prose"
	"jtop/internal/diagnose/logscan/traceback"
)

// excerptLines is the length up to which a paste is taken for lines that a person chose, all of which matter.
const excerptLines = 400

// scanner routes the lines of Juju's logs and of pastes: to the unit that wrote them, and to the catalogue.
// Few lines of a long log reach the catalogue, which is what makes it quick to read.
type scanner struct {
	source  Source
	joiner  joiner
	agents  *agents
	matcher *matcher
	// paste is nil unless the source is one.
	paste     *paste
	statusLog statusLog
	// head is the last line of the charm's record that a line with no prefix continues.
	// headAgent is its unit, and nil for none.
	head       logline.Line
	headAgent  *agent
	afterBlank bool
	// inPod is set once a line has come from a charm container.
	inPod bool
	// hasJSON is set once a record in JSON has been passed over.
	hasJSON bool
}

func newScanner(c *catalog.Catalog, source Source) *scanner {
	s := &scanner{source: source, agents: newAgents(source), matcher: newMatcher(c, source)}
	s.joiner = joiner{emit: s.route, pasted: source.Kind == Paste}
	s.statusLog = statusLog{agents: s.agents, entity: source.Entity}
	if source.Kind == Paste {
		s.paste = &paste{matcher: s.matcher, statusLog: &s.statusLog, cloudInit: cloudInitReader{file: source.File}}
	}
	return s
}

func (s *scanner) add(l *logline.Line) {
	s.inPod = s.inPod || l.InPod
	if isJSONRecord(l.Whole) {
		s.hasJSON = true
		return
	}
	s.joiner.add(l)
}

// isJSONRecord is true of a line of logsink.log, or of "juju debug-log --format json".
func isJSONRecord(text string) bool {
	has := func(key string) bool { return strings.Contains(text, key) }
	return strings.HasPrefix(text, `{"`) && has(`"timestamp":`) && has(`"module":`) && has(`"message":`)
}

func (s *scanner) route(l *logline.Line) {
	switch {
	case l.StartsRecord():
		s.addRecord(l)
	case s.headAgent != nil && s.continuesRecord(l):
		s.addFurther(l)
	case s.paste != nil:
		s.addLoose(l)
	case s.source.Kind == StatusLog:
		s.statusLog.add(l)
	}
	s.afterBlank = l.Text == ""
}

func (s *scanner) addRecord(l *logline.Line) {
	s.matcher.isLog = true
	s.headAgent = nil
	a := s.agents.writerOf(l)
	switch {
	case a == nil:
	case l.FromCharm():
		s.head, s.headAgent = *l, a
		s.addOutput(a, l, false)
	case !s.addEnd(a, l) && s.isWorthMatching(a, l):
		s.matcher.add(l, a.name, prose.Output)
	default:
		s.matcher.passOver()
	}
}

// isWorthMatching leaves out an agent's quiet lines, unless they may show that one of its errors has passed.
func (s *scanner) isWorthMatching(a *agent, l *logline.Line) bool {
	if l.Level != logline.Quiet || s.inExcerpt(l) || isProvisioner(l) {
		return true
	}
	return s.matcher.traces.awaitsRecovery(a.name)
}

func (s *scanner) inExcerpt(l *logline.Line) bool { return s.paste != nil && l.Number <= excerptLines }

// addEnd reports whether the line says how a hook ended.
func (s *scanner) addEnd(a *agent, l *logline.Line) bool {
	end := hookrun.ParseEnd(logline.Collapse(l.Message))
	if end.Outcome == hookrun.None {
		return false
	}
	s.agents.endHook(a, end, l)
	if end.Outcome == hookrun.Passed {
		s.matcher.hookPassed(a.name, l)
	}
	return true
}

// continuesRecord has to guess for a paste, where anything may follow a record.
func (s *scanner) continuesRecord(l *logline.Line) bool {
	switch {
	case l.Writer == logline.Pebble:
		return false
	case s.paste == nil, l.InPod, l.Text == "":
		return true
	case isFence(l.Text), l.InBox, l.Writer == logline.Test:
		return false
	}
	reader := s.headAgent.running().Reader()
	switch {
	case l.Level != logline.Unmarked:
		quotesLog := reader.InMessage() && !l.Time.IsZero() // as Pebble's errors do
		return quotesLog || s.isIntroduced() || !s.inExcerpt(l) && l.Time.IsZero() && !s.afterBlank
	case reader.InFrames():
		return true
	case prose.IsCommand(l.Text), isRowOfStatus(l):
		return false
	}
	isCode := strings.HasPrefix(strings.TrimSpace(l.Message), "# ") && strings.HasPrefix(l.Message, "  ")
	return isCode || !s.inExcerpt(l) || prose.KindOf(l.Text) != prose.Sentence
}

// isIntroduced is true after a line such as "stderr:".
func (s *scanner) isIntroduced() bool {
	return !s.afterBlank && strings.HasSuffix(s.head.Text, ":")
}

func (s *scanner) addFurther(l *logline.Line) {
	if l.Text == "" && s.paste != nil {
		s.headAgent.running().Reader().EndMessage()
		return
	}
	s.head.Number, s.head.Message, s.head.Text = l.Number, l.Whole, l.Text
	s.addOutput(s.headAgent, &s.head, true)
}

// addOutput reads what a charm wrote. Where a log shows how hooks end, only that can make an error of it.
func (s *scanner) addOutput(a *agent, l *logline.Line, continues bool) {
	part := a.addOutput(l, continues)
	if s.inExcerpt(l) {
		s.paste.statuses.noteLogged(l)
	}
	isUndecided := s.inExcerpt(l) || s.paste != nil && a.lastPass == 0
	switch {
	case part == traceback.Frames:
	case isUndecided && l.Text != "":
		s.matcher.add(l, a.name, prose.Output)
	default:
		s.matcher.passOver()
	}
}

// addLoose reads a line of a paste that is no part of a record.
func (s *scanner) addLoose(l *logline.Line) {
	if l.Writer != logline.Pebble {
		s.headAgent = nil
	}
	isEnd := hookrun.ParseEnd(logline.Collapse(l.Message)).Outcome != hookrun.None
	if isEnd || l.Tag != "" && l.Level != logline.Unmarked { // a record that has lost its module
		l.Writer = logline.Agent
		s.addRecord(l)
		return
	}
	s.paste.add(l)
}

func (s *scanner) finish(log *Log) {
	s.joiner.flush()
	if s.hasJSON {
		log.notices = append(log.notices, cmp.Or(s.source.File, "the log")+
			" has records in JSON, which jtop does not read; give it the text of `juju debug-log --replay`")
	}
	if s.inPod {
		log.facts.ModelType = "caas"
	}
	isExcerpt := s.paste != nil && log.lines <= excerptLines
	if s.paste != nil {
		s.agents.addLoose(s.paste.tracebacks())
	}
	s.agents.finish(log, isExcerpt)
	if s.paste == nil {
		log.traces = append(log.traces, s.matcher.shown()...)
	} else {
		s.paste.finish(log, isExcerpt)
	}
	log.traces = append(log.traces, s.matcher.traces.inState(passed)...)
	log.telling = s.matcher.telling.kept
}
