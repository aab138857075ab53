package intent

import (
	"regexp"
	"time"

	tea "charm.land/bubbletea/v2"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
)

// longestSplit is how long the rest of a reply is waited for.
const longestSplit = 5 * time.Second

// A reply is a colour, as in "ESC ]11;rgb:1e1e/1e1e/1e1e BEL", or a report, as in "ESC [?2026;2$y".
var (
	partReply  = regexp.MustCompile(`^\x1b(\](1(1(;[#:/rg[:xdigit:]]*\x1b?)?)?)?|\[(\?[\d;$]*)?)?$`)
	wholeReply = regexp.MustCompile(`^\x1b(\]11;.*(\a|\x1b\\)|\[\?[\d;$]*[cuy])$`)
)

// Replies recognises the pieces of a terminal's reply to a query. Bubble Tea waits 50 ms for the rest of a sequence,
// and reads what a slow link brings later as keys.
type Replies struct {
	begun string
	at    time.Time
}

// Takes reports whether a message is a piece of a reply. A reply that is cut after its first byte gives one esc,
// which cannot be told from the key.
func (r *Replies) Takes(msg tea.Msg, now time.Time) bool {
	piece := bytesOf(msg)
	if piece == "" {
		return false
	}
	if now.Sub(r.at) > longestSplit {
		r.begun = ""
	}
	joined := r.begun + piece
	r.begun, r.at = "", now
	switch {
	case wholeReply.MatchString(joined):
		return true
	case partReply.MatchString(joined):
		r.begun = joined
	case partReply.MatchString(piece):
		r.begun = piece
	}
	// Esc and then a bracket may be two keys of a replay. It is the character after them that tells.
	return len(r.begun) > len("\x1b]")
}

// bytesOf returns the input that a message was made from, if that can be part of a reply.
func bytesOf(msg tea.Msg) string {
	switch msg := msg.(type) {
	case uv.UnknownEvent:
		return string(msg)
	case tea.KeyPressMsg:
		switch {
		case msg.Text != "":
			return msg.Text
		case msg.Code == tea.KeyEscape:
			return "\x1b"
		case msg.Mod == tea.ModAlt:
			return "\x1b" + string(msg.Code)
		case msg.String() == "ctrl+g":
			return string(rune(ansi.BEL))
		}
	}
	return ""
}
