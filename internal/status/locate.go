package status

import (
	"strings"

	"jtop/model"
)

// entryReach is how many lines after its name an entity's message may be, in YAML or indented JSON.
const entryReach = 24

// Locate finds the line that speaks of each entity, in the text of a status that begins at line first.
// That is the line of its message, or else of its name, or else first, as for JSON that is all on one line.
func Locate(text string, first int, entities []model.Entity) map[model.Key]int {
	lines := strings.Split(text, "\n")
	named := map[string][]int{}
	for i := max(first, 1) - 1; i < len(lines); i++ {
		if name := entryName(lines[i]); name != "" {
			named[name] = append(named[name], i)
		}
	}
	found := make(map[model.Key]int, len(entities))
	for i := range entities {
		e := &entities[i]
		found[e.Key] = first
		if line, ok := entryLine(lines, named[e.ID], e.State().Message); ok {
			found[e.Key] = line + 1
		}
	}
	return found
}

// entryName is the name that opens a row of a table or a mapping, as in "db/0*  active" and `"db/0": {`.
func entryName(line string) string {
	name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	name, isKey := strings.CutSuffix(name, ":")
	if isKey && rest != "" && rest != "{" {
		return ""
	}
	return strings.Trim(name, `"'*`)
}

// entryLine chooses among the lines that open with an entity's name, which storage or an endpoint may have too.
func entryLine(lines []string, candidates []int, message string) (line int, ok bool) {
	if len(candidates) == 0 {
		return 0, false
	}
	start := plainStart(message)
	if start == "" {
		return candidates[0], true
	}
	for _, candidate := range candidates {
		for i := candidate; i < min(candidate+entryReach, len(lines)); i++ {
			if strings.Contains(lines[i], start) {
				return i, true
			}
			if !opensMapping(lines[candidate]) {
				break
			}
		}
	}
	return candidates[0], true
}

func opensMapping(line string) bool {
	return strings.HasSuffix(line, ":") || strings.HasSuffix(line, "{")
}

// plainStart is as much of a message as no format will have escaped or folded.
func plainStart(message string) string {
	const most = 20
	if end := strings.IndexAny(message, "\"'\\<>&\n"); end >= 0 {
		message = message[:end]
	}
	return message[:min(len(message), most)]
}
