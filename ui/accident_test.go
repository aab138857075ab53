package ui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"

	"jtop/model"
)

// types sends text a letter at a time, and then lets time pass.
func (s *screen) types(text string, gap time.Duration) {
	for _, letter := range text {
		s.send(keyPress(strings.Replace(string(letter), "\n", "enter", 1)))
		s.wait(gap)
	}
	s.wait(2 * time.Second)
}

// hears sends what Bubble Tea makes of bytes that arrive by themselves.
func (s *screen) hears(input string) {
	var decoder uv.EventDecoder
	for input != "" {
		n, event := decoder.Decode([]byte(input))
		input = input[n:]
		if key, isKey := event.(uv.KeyPressEvent); isKey {
			s.send(tea.KeyPressMsg(key))
		} else {
			s.send(event)
		}
	}
}

func oneFailedHook() *model.Builder {
	return liveModel(startedMachine("0"), failedUnit("web/0", "0"))
}

func oneLostAgent() *model.Builder {
	return liveModel(startedMachine("0"), unit("web/0", "0", "lost", "unknown", "agent lost"))
}

func TestOrdinaryTextSendsNothing(t *testing.T) {
	texts := []string{
		"Ready", "retry", "sorry", "Really", "Already", "Any", "ry", "Ryan", "ssh", "yes", "very", "Ay",
		"us", "bury", "jury", "usury",
		"Are you sure? Really, sorry, try it yourself",
	}
	for _, text := range texts {
		for _, gap := range []time.Duration{0, 60 * time.Millisecond, 200 * time.Millisecond} {
			inBubble(t, fmt.Sprint(text, " ", gap), func(t *testing.T) {
				for _, o := range []Options{{}, {Yes: true}} {
					for _, b := range []*model.Builder{oneFailedHook(), oneLostAgent(), cascadeModel()} {
						s := show(t, b, o)
						s.types(text, gap)
						s.did()
					}
				}
			})
		}
	}
}

func TestOrdinaryTextSendsNoFix(t *testing.T) {
	texts := []string{
		"xy", "sexy", "xylophone", "galaxy", "x1y", "x\ny\n", "x\nyes\n", "x\n\ny\n", "x\n\n\nyes\n", "cd\ny\n", "cdy",
		"c\n5\ny\n", "a\n\ny\n", "a\nx\nyes\n", "exit\n\nyes\nyes\n", "cat x\ny\ny\n", "Try",
	}
	for _, gap := range []time.Duration{0, 200 * time.Millisecond} {
		inBubble(t, gap.String(), func(t *testing.T) {
			for _, message := range []string{needsRelation, needsEither, needsOption, needsAction} {
				for _, text := range texts {
					s := show(t, charmModel(message), Options{Yes: true})
					s.types(text, gap)
					s.did()
				}
			}
		})
	}
}

func TestPastedTextOnlyFillsAForm(t *testing.T) {
	for _, keys := range []string{"", "x", "c", "c enter", "c enter enter", "a", "a enter"} {
		inBubble(t, keys, func(t *testing.T) {
			s := show(t, charmModel(needsEither), Options{Yes: true})
			s.keys(keys)
			s.wait(time.Second)
			for _, text := range []string{"x", "\r", "y", "1\r\ny\r\n"} {
				s.send(tea.PasteMsg{Content: text})
				s.wait(time.Second)
			}
			s.did()
		})
	}
}

func TestAWordAtAPromptStaysOutOfItsForm(t *testing.T) {
	for _, word := range []string{"yes\n", "no\n", "yy "} {
		inBubble(t, word, func(t *testing.T) {
			s := show(t, charmModel(needsOption), Options{})
			s.keys("x enter")
			s.types("abc\n", 0)
			s.types(word, 100*time.Millisecond)
			s.did()
			s.lacks("Go ahead?")
			s.keys("enter y")
			s.sent("value", "abc")
		})
	}
	inBubble(t, "y and enter is one request", func(t *testing.T) {
		s := show(t, charmModel(needsOption), Options{})
		s.fake.holdActs = make(chan struct{})
		s.keys("x enter")
		s.types("abc\n", 0)
		s.types("y\n", 100*time.Millisecond)
		s.keys("enter y")
		s.lacks("Go ahead?")
		close(s.fake.holdActs)
		s.wait(time.Second)
		s.sent("value", "abc")
	})
}

func TestAnswerToAPrompt(t *testing.T) {
	asked := func(t *testing.T) *screen {
		s := show(t, oneFailedHook(), Options{})
		s.send(keyPress("r"))
		s.wait(300 * time.Millisecond)
		s.shows("Go ahead?")
		return s
	}
	inBubble(t, "y closes it at once, and is sent", func(t *testing.T) {
		s := asked(t)
		s.send(keyPress("y"))
		s.lacks("Go ahead?")
		s.wait(300 * time.Millisecond)
		s.did("resolve web/0")
	})
	inBubble(t, "y and enter is a yes", func(t *testing.T) {
		s := asked(t)
		s.hears("y\r")
		s.wait(time.Second)
		s.did("resolve web/0")
	})
	inBubble(t, "y that begins a word is none", func(t *testing.T) {
		s := asked(t)
		s.types("you", 100*time.Millisecond)
		s.did()
	})
	inBubble(t, "y that came too soon can be given again", func(t *testing.T) {
		s := show(t, oneFailedHook(), Options{})
		s.types("ry", 0)
		s.shows("Go ahead?", "Press y again")
		s.keys("y")
		s.did("resolve web/0")
	})
	for _, key := range []string{"j", "k", "g", "G", "x", "r", "space", "tab", "ctrl+d", "Y"} {
		inBubble(t, key+" cancels", func(t *testing.T) {
			s := asked(t)
			s.keys(key)
			s.lacks("Go ahead?")
			s.keys("y")
			s.did()
		})
	}
	inBubble(t, "arrows scroll a long one", func(t *testing.T) {
		s := show(t, troubledModel(), Options{})
		s.resize(80, 16)
		s.keys("3 space space j space r down")
		s.shows("Go ahead?", "2-")
	})
}

func TestYesIsOneRequestForTheRowThatWasSeen(t *testing.T) {
	for _, delay := range []time.Duration{0, 250 * time.Millisecond, 660 * time.Millisecond} {
		inBubble(t, fmt.Sprint("a held key that repeats after ", delay), func(t *testing.T) {
			s := show(t, oneFailedHook(), Options{Yes: true})
			s.send(keyPress("r"))
			s.wait(delay)
			s.types("rrrrrrrrrrrrrrrrrrrrrrrrrrrrrr", 33*time.Millisecond)
			s.did("resolve web/0")
			s.keys("r")
			s.did("resolve web/0", "resolve web/0")
		})
	}
	overtaken := func(t *testing.T, ago time.Duration) *screen {
		s := show(t, oneFailedHook(), Options{Yes: true})
		s.wait(5 * time.Second)
		s.put(failedMachine("1", quotaExceeded), failedMachine("2", quotaExceeded))
		s.cursorIsOn("1")
		s.wait(ago)
		s.types("r", 0)
		return s
	}
	inBubble(t, "a worse problem came just before", func(t *testing.T) {
		s := overtaken(t, 100*time.Millisecond)
		s.did("resolve web/0")
		s.cursorIsOn("web/0")
	})
	inBubble(t, "either row may have been meant", func(t *testing.T) {
		s := overtaken(t, 700*time.Millisecond)
		s.did()
		s.shows("Go ahead?")
	})
	inBubble(t, "the worse problem has been seen", func(t *testing.T) {
		overtaken(t, 2*time.Second).did("retry 1")
	})
	inBubble(t, "the row went just before", func(t *testing.T) {
		s := show(t, liveModel(failedMachine("1", quotaExceeded), failedMachine("2", quotaExceeded)), Options{Yes: true})
		s.keys("g")
		s.wait(5 * time.Second)
		s.fake.Remove(model.MachineKey("1"), now())
		s.publish()
		s.types("r", 0)
		s.did()
	})
}

func TestASplitReplyIsNeverReadAsKeys(t *testing.T) {
	replies := []string{"\x1b]11;rgb:1e1e/2f2f/3a3a\a", "\x1b]11;rgb:ff/ff/ff\x1b\\", "\x1b[?2026;2$y"}
	for _, reply := range replies {
		for cut := 1; cut < len(reply); cut++ {
			inBubble(t, fmt.Sprintf("%q", reply[:cut]), func(t *testing.T) {
				s := show(t, oneFailedHook(), Options{Yes: true, Models: newFakeModels()})
				s.hears(reply[:cut])
				for _, rest := range []string{reply[cut : cut+1], reply[cut+1:]} {
					s.wait(time.Second)
					s.hears(rest)
				}
				s.wait(2 * time.Second)
				s.did()
				s.shows("NAME STATE", "f problems only")
				s.lacks("Go ahead?", "clipboard", "clear")
				s.keys("r")
				s.did("resolve web/0")
			})
		}
	}
}

func TestDatesOfAnotherYearShowIt(t *testing.T) {
	inBubble(t, "in details", func(t *testing.T) {
		s := show(t, oneFailedHook(), Options{})
		s.wait(time.Second)
		old := failedUnit("web/0", "0")
		old.Workload.Since = time.Date(1998, time.March, 4, 10, 30, 0, 0, time.UTC)
		s.put(old)
		s.keys("enter")
		s.shows("(set 1998-03-04 10:30)")
	})
}
