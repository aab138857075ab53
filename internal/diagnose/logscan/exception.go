package logscan

import (
	"slices"
	"strings"

	"jtop/internal/diagnose/logscan/logline"
	"jtop/internal/diagnose/logscan/traceback"
	"jtop/model"
)

// Exception finds the last Python traceback, or else the last error of apt or the shell, among the texts of a unit's
// log messages. It returns the index of the message in which that starts, and its exception line with secrets removed.
func Exception(messages []string) (start int, exception string, ok bool) {
	const reach = 60 // how many messages after a traceback a tool's error may be, and still belong to it
	var reader traceback.Reader
	var last *traceback.Traceback
	toolError := -1
	for i, message := range messages {
		joint := traceback.NewRecord
		for text := range strings.SplitSeq(message, "\n") {
			if reader.Add(i, text, joint) == traceback.Message {
				last = reader.Current()
			} else if text = strings.TrimSpace(text); isToolError(text) {
				toolError, exception = i, text
			}
			joint = traceback.SameRecord
		}
	}
	start = toolError
	if last != nil && last.RaisedAt+reach >= toolError {
		start, exception = last.Start, last.Headline()
	}
	return max(start, 0), logline.Excerpt(exception, logline.MaxQuoteBytes), start >= 0
}

// isToolError is true of the errors of apt, curl and the like, and of the shell's own, such as "pip: not found".
func isToolError(text string) bool {
	word, _, _ := strings.Cut(text, " ")
	switch word {
	case "E:", "error:", "curl:", "ERROR:":
		return true
	}
	endings := []string{"not found", ": Permission denied", ": No such file or directory", ": unbound variable"}
	endsIn := func(ending string) bool { return strings.HasSuffix(text, ending) }
	return strings.HasSuffix(word, ":") && slices.ContainsFunc(endings, endsIn)
}

// LinesToMatch is what the catalogue is given of an exception. That is not its frames, which can mention anything.
func LinesToMatch(x *model.Exception) []string {
	switch {
	case x == nil:
		return nil
	case x.Type != "" || x.Message == traceback.Unfinished:
		return slices.Concat([]string{x.String()}, x.Causes)
	}
	return slices.Concat([]string{x.Message}, x.Lines)
}

// CommandError is the last line of the stderr that an exception or one of its causes quotes, or "".
func CommandError(x *model.Exception) string {
	for _, text := range LinesToMatch(x) {
		if _, stderr, found := strings.Cut(text, "stderr="); found {
			lines := strings.Split(strings.TrimSuffix(strings.Trim(stderr, `"'`), `\n`), `\n`)
			return lines[len(lines)-1]
		}
	}
	return ""
}
