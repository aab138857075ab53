package traceback

import (
	"strings"

	"jtop/internal/diagnose/logscan/logline"
)

// Head is how a traceback starts.
const Head = "Traceback (most recent call last)"

// Part is what a line is to a traceback.
type Part int

// The parts.
const (
	NoPart Part = iota
	// Frames is all but the exceptions: the head, the places and their source code.
	Frames
	// Message is an exception's line, or a further line of its message.
	Message
)

// Joint is how a line is joined to the one before, which decides where an exception's message ends.
type Joint int

// The joints.
const (
	// Stream is a line of stderr or of a paste, where nothing marks a message's end.
	Stream Joint = iota
	// NewRecord starts a log's record. SameRecord goes on with one, which holds a whole message.
	NewRecord
	SameRecord
)

type state int

const (
	outside state = iota
	inFrames
	inMessage
	afterMessage
	beforeChained
)

// Reader finds the tracebacks in one stream of lines. The zero value is ready.
type Reader struct {
	state   state
	current *Traceback
	// previous is the last line that was not blank, without its indentation.
	previous string
	// frameIndent is the indentation of the last frame, and raisedIndent that of the last exception.
	frameIndent, raisedIndent int
}

// line is one that is not blank.
type line struct {
	number, indent int
	// text has no indentation.
	text  string
	joint Joint
}

// Current is the traceback that the last line was part of.
func (r *Reader) Current() *Traceback { return r.current }

// InFrames reports whether a traceback has begun and has yet to name its exception.
func (r *Reader) InFrames() bool { return r.state == inFrames }

// InMessage reports whether the last line was part of an exception's message.
func (r *Reader) InMessage() bool { return r.state == inMessage }

// EndMessage says that the next line is no part of an exception's message, unless that has only been introduced.
func (r *Reader) EndMessage() {
	if r.state == inMessage && !strings.HasSuffix(r.previous, ":") {
		r.state = afterMessage
	}
}

// Add reads a line.
func (r *Reader) Add(number int, text string, joint Joint) (part Part) {
	if !isFolded(text) {
		return r.add(number, text, joint)
	}
	for _, piece := range unfold(text) {
		part = max(part, r.add(number, piece, joint))
		joint = Stream
	}
	return part
}

func (r *Reader) add(number int, text string, joint Joint) Part {
	l := line{number: number, text: strings.TrimLeft(text, " "), joint: joint}
	if l.text == "" {
		return NoPart
	}
	l.indent = len(text) - len(l.text)
	part := r.extend(l)
	if part == NoPart {
		part = r.begin(l)
	}
	r.previous = l.text
	if part != NoPart {
		r.current.addLine(text)
	}
	return part
}

// begin takes a frame or an exception for a start too: a syntax error has no head, and an excerpt may have lost it.
func (r *Reader) begin(l line) Part {
	r.state = outside
	if class, message, found := cutUncaught(l.text); found {
		return r.startBare(l, l.text, class, message)
	}
	if class, message, found := cutClass(l.text); found && isExceptionAlone(class, message) {
		return r.startBare(l, r.previous, class, message)
	}
	if before, _, isHead := strings.Cut(l.text, Head); isHead {
		r.start(l, r.previous+before)
		return Frames
	}
	if _, isFrame := parseFrame(l.text); !isFrame {
		return NoPart
	}
	r.start(l, r.previous)
	r.current.Ignored = r.current.Ignored || strings.HasPrefix(r.previous, "Stack (most recent call last)")
	return r.readFrames(l)
}

func (r *Reader) startBare(l line, intro, class, message string) Part {
	r.start(l, intro)
	r.current.Bare = true
	return r.raise(l, class, message)
}

func (r *Reader) start(l line, intro string) {
	t := &Traceback{Start: l.number}
	t.Uncaught = logline.ContainsAny(intro, "Uncaught exception", " in charm code", "Hook error:") // ops, and reactive
	t.Ignored = logline.ContainsAny(intro, "Exception ignored", "Exception in thread")
	if t.Uncaught {
		t.Origin = Charm
	}
	r.state, r.current, r.frameIndent = inFrames, t, l.indent
}

func (r *Reader) extend(l line) Part {
	switch r.state {
	case inFrames:
		return r.readFrames(l)
	case inMessage, afterMessage:
		return r.readMessage(l)
	case beforeChained:
		r.state = inFrames
		if strings.Contains(l.text, Head) {
			return Frames
		}
		return r.readFrames(l)
	}
	return NoPart
}

func (r *Reader) readFrames(l line) Part {
	if f, isFrame := parseFrame(l.text); isFrame {
		r.current.addFrame(f)
		r.frameIndent = l.indent
		return Frames
	}
	afterFrame := strings.HasPrefix(r.previous, frameStart)
	isSource := l.indent > r.frameIndent
	if class, message, found := cutClass(l.text); found && !isSource {
		// A class such as socket.timeout is known only by where it stands.
		standsLast := l.indent < r.frameIndent && message != ""
		if standsLast || mayBeException(class) {
			return r.raise(l, class, message)
		}
	}
	if (isSource || afterFrame || isFiller(l.text)) && !strings.Contains(l.text, Head) {
		return Frames
	}
	return NoPart
}

// isFiller is true of the marks under a line of source, and of what stands for frames that were left out.
func isFiller(text string) bool {
	return strings.Trim(text, "^~.…[]()<> ") == "" || strings.HasPrefix(text, "[Previous line repeated")
}

func (r *Reader) raise(l line, class, message string) Part {
	r.current.raise(l.number, class, message)
	r.state, r.raisedIndent = inMessage, l.indent
	return Message
}

func (r *Reader) readMessage(l line) Part {
	if isChain(l.text) {
		r.state, r.current.Bare = beforeChained, false
		return Frames
	}
	if r.state == afterMessage || l.joint == NewRecord || l.joint == Stream && r.startsAnother(l) {
		return NoPart
	}
	r.current.addToMessage(l.text)
	return Message
}

// startsAnother is true of a line at which a message in a stream has ended. Without frames, it is only one line long.
func (r *Reader) startsAnother(l line) bool {
	isIntroduced := strings.HasSuffix(r.previous, ":") || strings.HasPrefix(l.text, "- ")
	if (r.current.Bare || l.indent < r.raisedIndent) && !isIntroduced {
		return true
	}
	return strings.HasPrefix(l.text, "Uncaught ") || logline.ContainsAny(l.text, Head, "Exception ignored")
}

func isChain(text string) bool {
	return strings.HasPrefix(text, "During handling of the above exception") ||
		strings.HasPrefix(text, "The above exception was the direct cause")
}
