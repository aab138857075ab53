package logscan

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/model"
)

// commandErrors keeps the last few errors of commands that no signature explains, each with all its lines.
type commandErrors struct {
	kept []commandError
	// last is the number of the last line of the last one.
	last int
}

type commandError struct {
	logline.Line
	// wrapsKnown is set if a signature explains one of its further lines.
	wrapsKnown bool
}

// isCommandError is true of the line with which juju, Terraform or another command gives up.
// An agent's error has a module.
func isCommandError(l *logline.Line) bool {
	if l.Writer != logline.Unknown || l.Entity != "" {
		return false
	}
	if l.Level == logline.Unmarked {
		return isLabelledError(l.Text)
	}
	isOwnModule := l.Module == "" || l.Module == "cmd" || strings.HasPrefix(l.Module, "juju.cmd")
	switch {
	case l.Level != logline.Error:
		return false
	case strings.HasPrefix(l.Text, "ERROR "):
		return isOwnModule || isBootstrapFailure(l.Text)
	case strings.HasPrefix(l.Text, "[ERROR]"): // Terraform's log
		return strings.Contains(l.Text, "error diagnostic")
	}
	return l.Time.IsZero() && !l.OfDaemon && !isRoutine(l.Text)
}

// isLabelledError leaves out the line with which GitHub ends every failed step.
func isLabelledError(text string) bool {
	label, message, _ := strings.Cut(text, ": ")
	switch label {
	case "Error", "error", "panic":
		return message != "" && !strings.HasPrefix(message, "Process completed with exit code")
	}
	ofKubectl := strings.HasPrefix(label, "Error from server")
	ofAction := strings.HasPrefix(label, "Action id ") && strings.HasSuffix(label, " failed")
	ofShell := !strings.Contains(label, " ") && strings.HasSuffix(message, "command not found")
	ofProvider := strings.HasPrefix(label, "Unable to ") && strings.HasSuffix(label, ", got error")
	return ofKubectl || ofAction || ofShell || ofProvider
}

func isBootstrapFailure(text string) bool { return strings.Contains(text, "failed to bootstrap") }

// isClientError is true of a command's error in the very form of juju's or Terraform's.
func isClientError(l *logline.Line) bool {
	return isTitled(l) || strings.HasPrefix(l.Text, "ERROR ") && l.Module == ""
}

// endsJob is true of an error that says only that a bootstrap, a process or a wait has ended badly.
func endsJob(text string) bool {
	ofProcess := logline.ContainsAny(text, "exit status", "exit code", "error code", "exited with")
	return ofProcess || isBootstrapFailure(text) || givesUp(text)
}

// shareCause reports whether one of two errors repeats or wraps the other. A chain of errors ends in its cause.
func shareCause(a, b string) bool {
	causeIn := func(text string) string {
		parts := strings.Split(strings.TrimPrefix(text, "ERROR "), ": ")
		return parts[len(parts)-1]
	}
	a, b = model.Mask(a), model.Mask(b)
	return strings.Contains(a, causeIn(b)) || strings.Contains(b, causeIn(a))
}

// isFatal is true of an error of a charm, an agent or a workload that calls itself the end of something.
func isFatal(l *logline.Line) bool {
	if l.Level == logline.Unmarked {
		return logline.ContainsAny(l.Text, " level=fatal ", "panic: ", "http: panic serving ")
	}
	return l.Level == logline.Error && logline.ContainsAny(l.Text, "FATAL:", "panic: ")
}

// add reads a line that a program wrote and that no signature explains.
func (c *commandErrors) add(l *logline.Line) {
	const most = 3
	switch {
	case isCommandError(l):
		isRepeat := func(known commandError) bool { return logline.SameButForNumbers(known.Text, l.Text) }
		if !slices.ContainsFunc(c.kept, isRepeat) {
			c.kept, c.last = append(c.kept[max(0, len(c.kept)-most+1):], commandError{Line: *l}), l.Number
		}
	case c.goOnWith(l):
		if whole := &c.kept[len(c.kept)-1]; len(whole.Text) < logline.MaxMessageBytes {
			whole.Text, whole.Whole = whole.Text+" "+l.Text, whole.Whole+" "+l.Text
			c.last = l.Number
		}
	}
}

// addKnown reads a line that a signature explains.
func (c *commandErrors) addKnown(l *logline.Line) {
	if c.goOnWith(l) && !isTitled(l) {
		c.kept[len(c.kept)-1].wrapsKnown = true
	}
}

func (c *commandErrors) goOnWith(l *logline.Line) bool {
	return len(c.kept) > 0 && l.Number == c.last+1 && l.Level == logline.Unmarked
}

// bootstrapped forgets the errors that a bootstrap has gone on from.
func (c *commandErrors) bootstrapped() {
	c.kept = slices.DeleteFunc(c.kept, func(l commandError) bool { return !isBootstrapFailure(l.Text) })
}
