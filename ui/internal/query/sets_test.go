package query

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestSetsRuleOutNoMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	characters := []rune("abz01./-@, é日")
	text := func(longest int) string {
		runes := make([]rune, 1+random.IntN(longest))
		for i := range runes {
			runes[i] = characters[random.IntN(len(characters))]
		}
		return string(runes)
	}
	identified := 0
	for range 20_000 {
		value, term := text(12), Term{word: newWord(text(3))}
		facts := Pack(nil, Fact{Address, value})
		if got := facts.contains(&term.word); got != strings.Contains(value, term.word.text) {
			t.Fatalf("%q contains %q: %v", value, term.word.text, got)
		}
		want := holdsWhole(value, term.word.text)
		if got := term.identifies(facts); got != want {
			t.Fatalf("%q is identified by %q: %v", value, term.word.text, got)
		}
		if want {
			identified++
		}
	}
	if identified == 0 {
		t.Error("no word was held whole")
	}
}
