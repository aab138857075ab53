// Package prose tells what a person has written from what a program has.
package prose

import (
	"slices"
	"strings"
	"unicode"

	"jtop/internal/diagnose/logscan/logline"
)

// Kind is who seems to have written a line that has no level.
type Kind int

// The kinds.
const (
	// Output is a program's.
	Output Kind = iota
	// Ambiguous could be either: clouds write their errors in whole sentences.
	Ambiguous
	// Sentence is a person's.
	Sentence
)

// Paragraph follows prose across the line breaks of an editor or a mail program. The zero value is ready.
type Paragraph struct {
	// continuesAt is the number of the line on which a person's unfinished sentence goes on.
	continuesAt int
}

// KindOf reads the next line.
func (p *Paragraph) KindOf(number int, text string) Kind {
	wrapped := number == p.continuesAt && !isErrorChain(text)
	kind := kindOf(text, wrapped)
	if (wrapped || kind == Sentence) && endsMidSentence(text) {
		p.continuesAt = number + 1
	}
	if wrapped {
		return max(kind, Ambiguous)
	}
	return kind
}

func endsMidSentence(text string) bool {
	const wrapsFrom = 60
	return len(text) >= wrapsFrom && !IsCommand(text) && !strings.ContainsAny(text[len(text)-1:], ".:!?")
}

// isErrorChain is true of wrapped errors, as in "cannot start: dial tcp: refused".
func isErrorChain(text string) bool { return strings.Count(text, ": ") >= 2 }

// KindOf judges a line by itself.
func KindOf(text string) Kind { return kindOf(text, false) }

// kindOf goes by words that people use about errors and that errors do not use about themselves.
// Any of those can also be a name, as in "no image for hello", so a line must be shaped like a sentence too.
func kindOf(text string, wrapped bool) Kind {
	const enough = 600
	if text == "" {
		return Output
	}
	text = text[:min(len(text), enough)]
	words := countWords(text)
	isHeading := text[0] == '#' && words.all > 1
	isBracketed := text[0] == '[' && !strings.Contains(text, "](") // but for a Markdown link
	personal := words.areFirstPerson(text)
	switch {
	case IsCommand(text), isHeading:
		return Sentence
	case !personal && (isBracketed || isShapedAsError(text)):
		return Output
	case personal || words.areChatty(text) || strings.HasSuffix(text, "?"):
		if wrapped || isShapedAsSentence(text) {
			return Sentence
		}
		return Ambiguous
	case words.all >= 6 && (words.chatty > 0 || isSentence(text)):
		return Ambiguous
	}
	return Output
}

func isShapedAsError(text string) bool {
	return isErrorChain(text) || startsWithErrorCode(text) || suggestsAfterFailure(text)
}

// suggestsAfterFailure is true of apt's errors, and of kubectl's "... was refused - did you specify the right host?".
// Programs ask only whether you meant or did something.
func suggestsAfterFailure(text string) bool {
	return strings.HasPrefix(text, "E: ") || logline.ContainsAny(text, " - did you ", ", did you ", ". Did you mean ")
}

// isShapedAsSentence is false of a line that opens as errors do, and of a fragment.
func isShapedAsSentence(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	switch {
	case strings.HasSuffix(text, "?"), countWords(first).personal > 0:
		return true
	case opensError(first):
		return false
	}
	isEnded := strings.ContainsAny(text[len(text)-1:], ".:!")
	return isEnded || !logline.StartsLower(text) && endsMidSentence(text)
}

func opensError(word string) bool {
	switch strings.ToLower(strings.TrimSuffix(word, ":")) {
	case "cannot", "failed", "unable", "error", "fatal":
		return true
	}
	return false
}

// wordCounts holds a line's words: all of them, those such as "I", and a score for those such as "maybe".
type wordCounts struct{ all, personal, chatty int }

func countWords(text string) wordCounts {
	const longestListed = len(`"yesterday",`)
	counts := wordCounts{chatty: 2 * strings.Count(text, "? ")}
	for word := range strings.SplitSeq(text, " ") {
		counts.all++
		if len(word) > longestListed || strings.ContainsAny(word, "0123456789") {
			continue
		}
		switch strings.ToLower(strings.TrimFunc(word, unicode.IsPunct)) {
		case "i", "i'm", "i've", "i’m", "i’ve", "i'd", "my", "me", "we're", "we've",
			"anyone", "thanks", "fyi", "hi", "hello":
			if logline.StartsLower(word) || logline.StartsUpper(word) { // and so is not the flag -i
				counts.personal++
			}
		case "we", "our":
			if !logline.ContainsAny(text, "We currently", "We do not") { // as clouds say when they are out of capacity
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
	return logline.StartsUpper(text) && c.chatty > 0
}

// areChatty allows for the polite sentences of clouds.
func (c wordCounts) areChatty(text string) bool {
	return c.chatty >= 2 && c.all >= 5 && !logline.ContainsAny(text, "Please ", "We currently")
}

func isSentence(text string) bool {
	return logline.StartsUpper(text) && strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "...")
}

// startsWithErrorCode is true of a cloud's error, such as "QuotaExceeded: ...", however chatty its sentence.
func startsWithErrorCode(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	code, labelled := strings.CutSuffix(first, ":")
	return labelled && isCamelCase(code)
}

func isCamelCase(word string) bool {
	if !logline.StartsUpper(word) {
		return false
	}
	return strings.ContainsFunc(word[1:], unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
}

// IsCommand is true of a line typed at a shell, with or without its prompt.
func IsCommand(text string) bool {
	first, rest, _ := strings.Cut(strings.TrimLeft(text, "+ "), " ") // as "set -x" prints it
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
