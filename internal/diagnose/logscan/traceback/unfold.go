package traceback

import "strings"

// isFolded is true of a whole traceback on one line, unless an exception quotes it.
func isFolded(text string) bool {
	_, rest, found := strings.Cut(text, Head)
	if !found || !strings.Contains(rest, "File ") {
		return false
	}
	class, _, hasClass := cutClass(strings.TrimSpace(text))
	return !hasClass || !mayBeException(class)
}

// unfold takes apart a traceback whose line breaks have become spaces, or are written as \n or as syslog's #012.
func unfold(text string) []string {
	if strings.Contains(text, Head+":#012") {
		return strings.Split(text, "#012")
	}
	if strings.Contains(text, Head+`:\n`) {
		return strings.Split(strings.NewReplacer(`\n`, "\n", `\"`, `"`, `\'`, `'`).Replace(text), "\n")
	}
	pieces := strings.Split(text, frameStart)
	for i := 1; i < len(pieces); i++ {
		pieces[i] = frameStart + pieces[i]
	}
	last := pieces[len(pieces)-1]
	for rest := last; rest != ""; _, rest, _ = strings.Cut(rest, " ") {
		before := last[:len(last)-len(rest)]
		if class, _, found := cutClass(rest); found && mayBeException(class) && !strings.HasSuffix(before, "except ") {
			return append(pieces[:len(pieces)-1], before, rest)
		}
	}
	return pieces
}
