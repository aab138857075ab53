package logscan

import (
	"slices"
	"strings"
	"unicode"
)

// lineKind is who seems to have written a line that has no level.
type lineKind int

const (
	// output is a program's.
	output lineKind = iota
	// ambiguous could be either: clouds write their errors in whole sentences.
	ambiguous
	// prose is a person's.
	prose
)

// paragraph follows prose across the line breaks of an editor or a mail program.
type paragraph struct {
	// continuesAt is the number of the line on which a person's unfinished sentence goes on.
	continuesAt int
}

func (p *paragraph) kindOf(l line) lineKind {
	kind := kindOf(l.text)
	wrapped := l.number == p.continuesAt && !isErrorChain(l.text)
	if (wrapped || kind == prose) && endsMidSentence(l.text) {
		p.continuesAt = l.number + 1
	}
	if wrapped {
		return max(kind, ambiguous)
	}
	return kind
}

func endsMidSentence(text string) bool {
	const wrapsFrom = 60
	return len(text) >= wrapsFrom && !isCommand(text) && !strings.ContainsAny(text[len(text)-1:], ".:!?")
}

// isErrorChain is true of wrapped errors, as in "cannot start: dial tcp: refused".
func isErrorChain(text string) bool { return strings.Count(text, ": ") >= 2 }

// kindOf goes by words that people use about errors and that errors do not use about themselves.
func kindOf(text string) lineKind {
	const enough = 600
	text = text[:min(len(text), enough)]
	words := countWords(text)
	isHeading := text[0] == '#' && words.all > 1
	isBracketed := text[0] == '[' && !strings.Contains(text, "](") // but for a Markdown link
	switch {
	case isCommand(text), isHeading, words.areFirstPerson(text):
		return prose
	case isErrorChain(text), startsWithErrorCode(text), isBracketed:
		return output
	case words.areChatty(text), strings.HasSuffix(text, "?"):
		return prose
	case words.all >= 6 && (words.chatty > 0 || isSentence(text)):
		return ambiguous
	}
	return output
}

// wordCounts holds a line's words: all of them, those such as "I", and a score for those such as "maybe".
type wordCounts struct{ all, personal, chatty int }

func countWords(text string) wordCounts {
	const longestListed = len(`"yesterday",`)
	counts := wordCounts{chatty: 2 * strings.Count(text, "? ")}
	for word := range strings.SplitSeq(text, " ") {
		counts.all++
		if len(word) > longestListed || hasDigit(word) {
			continue
		}
		switch strings.ToLower(strings.TrimFunc(word, unicode.IsPunct)) {
		case "i", "i'm", "i've", "i’m", "i’ve", "i'd", "my", "me", "we're", "we've",
			"anyone", "thanks", "fyi", "hi", "hello":
			if startsLetter(word) { // and so is not the flag -i
				counts.personal++
			}
		case "we", "our":
			if !containsAny(text, "We currently", "We do not") { // as clouds say when they are out of capacity
				counts.personal++
			}
		case "think", "thought", "seems", "seemed", "maybe", "perhaps", "probably", "looks", "saw", "seen", "usually",
			"often", "sometimes", "means", "docs", "mentions", "mentioned", "suspect", "wonder", "yesterday", "someone",
			"people", "unrelated", "ruled", "discussed", "happens", "happened", "similar", "bug", "nothing", "hit", "gets",
			"says", "shows":
			counts.chatty += 2
		case "this", "it", "it's", "that", "but", "so", "about", "like", "also", "though", "would", "might", "had",
			"there", "here", "issue", "problem", "earlier", "week", "never", "either", "then", "just", "other", "report",
			"they", "when", "if", "some", "still":
			counts.chatty++
		}
	}
	return counts
}

// areFirstPerson asks for more than one such word of an error chain, where it may be a name.
func (c wordCounts) areFirstPerson(text string) bool {
	if c.personal != 1 || !isErrorChain(text) {
		return c.personal > 0
	}
	return startsUpper(text) && c.chatty > 0
}

// areChatty allows for the polite sentences of clouds.
func (c wordCounts) areChatty(text string) bool {
	return c.chatty >= 2 && c.all >= 5 && !containsAny(text, "Please ", "We currently")
}

func isSentence(text string) bool {
	return startsUpper(text) && strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "...")
}

// startsWithErrorCode is true of a cloud's error, such as "QuotaExceeded: ...", however chatty its sentence.
func startsWithErrorCode(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	code, labelled := strings.CutSuffix(first, ":")
	return labelled && isCamelCase(code)
}

func isCamelCase(word string) bool {
	if !startsUpper(word) {
		return false
	}
	return strings.ContainsFunc(word[1:], unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
}

// isCommand is true of a line typed at a shell, with or without its prompt.
func isCommand(text string) bool {
	first, rest, _ := strings.Cut(text, " ")
	isRootPrompt := strings.Contains(first, "@") && strings.HasSuffix(first, "#")
	if strings.HasSuffix(first, "$") || first == "❯" || isRootPrompt {
		return true
	}
	switch verb, _, _ := strings.Cut(rest, " "); first {
	case "juju", "kubectl", "sudo", "microk8s", "microk8s.kubectl":
		return !slices.Contains([]string{"does", "doesn't", "cannot", "is", "has"}, verb)
	}
	return false
}
