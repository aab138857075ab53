package redact

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Values hides known values wherever text repeats one: as it is, or escaped for Go or JSON.
// A short one that is only part of a longer word stays, or hiding "a" would leave nothing to read.
func Values(text string, values ...string) string {
	var spellings []string
	for _, value := range values {
		spellings = append(spellings, spellingsOf(value)...)
	}
	// One value may begin another.
	slices.SortFunc(spellings, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var out strings.Builder
	for at := 0; at < len(text); {
		found := slices.IndexFunc(spellings, func(spelling string) bool { return standsAt(text, at, spelling) })
		if found < 0 {
			out.WriteByte(text[at])
			at++
			continue
		}
		out.WriteString(Marker)
		at += len(spellings[found])
	}
	return out.String()
}

func spellingsOf(value string) []string {
	if strings.TrimSpace(value) == "" {
		return nil
	}
	inGo := strconv.Quote(value)
	inJSON, _ := json.Marshal(value) // a string always encodes
	return []string{value, strings.TrimSpace(value), inGo[1 : len(inGo)-1], string(inJSON[1 : len(inJSON)-1])}
}

// standsAt reports whether word is at an offset of text and, if it is short, not as part of a longer word.
func standsAt(text string, at int, word string) bool {
	const longestByChance = 5
	rest, found := strings.CutPrefix(text[at:], word)
	if !found || len(word) > longestByChance {
		return found
	}
	return !runTogether(text[:at], word) && !runTogether(word, rest)
}

func runTogether(left, right string) bool {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	return isInWord(last) && isInWord(first)
}

func isInWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
