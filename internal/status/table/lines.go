package table

import "strings"

// Line is a line of text that may be part of a table.
type Line struct {
	words
	Number int
	// Section is that of the header or row that the line starts like, and None for other text.
	Section  Section
	IsHeader bool
	// Cut marks a line, such as "[...]", that stands for others that were left out.
	Cut bool
	// QuotedRow names the entity of a row that starts in the middle of a sentence.
	QuotedRow string
}

// NewLine splits a line into words. A Classifier sets its section.
func NewLine(number int, text string) Line { return Line{words: split(text), Number: number} }

// Text returns the whole line.
func (l *Line) Text() string { return l.line }

// SetText replaces the line's text, and keeps its section.
func (l *Line) SetText(text string) { l.words = split(text) }

// Word returns the i-th word, or "" past the end.
func (l *Line) Word(i int) string { return l.at(i) }

// WordCount counts the words, up to more than any row has before its message.
func (l *Line) WordCount() int { return len(l.list) }

// Blank reports whether the line has no words.
func (l *Line) Blank() bool { return len(l.list) == 0 }

// Padded reports whether the first words are spaced as cells are.
func (l *Line) Padded() bool { return l.padded() }

// IsRow reports whether the line starts like a row.
func (l *Line) IsRow() bool { return l.Section != None && !l.IsHeader }

// Classifier tells headers and rows from other text, by their first words and the lines before them.
type Classifier struct {
	lastHeader Section
	// afterProvider says that the last line was a relation's first cell alone, so that the next is its second.
	afterProvider bool
	// inOffer says that the last line was an offer's row that stops before its role, so that the next is its rest.
	inOffer bool
}

// Classify sets a line's Section and IsHeader.
func (c *Classifier) Classify(l *Line) {
	l.Section = headerSection(l.at(0), l.at(1), l.at(2))
	l.IsHeader = l.Section != None
	if !l.IsHeader {
		l.Section = c.rowSection(l.words)
	}
}

// Follow moves on past a classified line.
func (c *Classifier) Follow(l *Line) {
	c.afterProvider = l.Section == Relations && len(l.list) == 1
	c.inOffer = l.Section == Offers && l.IsRow() && !isRole(l.at(len(l.list)-1))
	if l.IsHeader {
		c.lastHeader = l.Section
	} else if l.Section == Models {
		c.lastHeader = None // it has one row
	}
}

func (c *Classifier) rowSection(w words) Section {
	first, second := w.at(0), w.at(1)
	switch {
	case c.startsRowUnderHeader(w):
		return c.lastHeader
	case isUnitName(first) && isWorkload(second):
		return Units
	case isMachineID(first) && isMachineAgent(second):
		return Machines
	case isAppName(first) && appState(w) > 0:
		return Apps
	case isEndpoint(first) && isEndpoint(second) && isRelationKind(w.at(3)):
		return Relations
	}
	return None
}

// startsRowUnderHeader matches the rows that are too plain to be told from other text without their header.
func (c *Classifier) startsRowUnderHeader(w words) bool {
	first, second, count := w.at(0), w.at(1), len(w.list)
	switch c.lastHeader {
	case Models:
		lacksController := isVersion(w.at(2)) && strings.Contains(second, "/")
		return isVersion(w.at(3)) || lacksController
	case SAAS:
		hasStatus := count <= 4 && isWorkload(second)
		hasURL := count == 4 && strings.Contains(w.at(3), "/")
		return isAppName(first) && (hasStatus || hasURL)
	case Apps:
		return isAppName(first) && count <= 3 && isWorkload(w.at(count-1))
	case Units:
		return isUnitName(first) && w.wideAt(1)
	case Machines:
		return isMachineID(first) && w.wideAt(1)
	case Offers:
		startsOffer := isAppName(second) && IsNumber(w.at(3))
		addsEndpoint := count == 3 && isRole(w.at(2)) && !c.inOffer
		return isAppName(first) && (startsOffer || addsEndpoint)
	case Relations:
		return !c.afterProvider && startsRelation(w)
	case Storage:
		return isUnitName(first) && (isUnitName(second) || isStorageKind(second))
	}
	return false
}

func startsRelation(w words) bool {
	hasRequirer := isEndpoint(w.at(1)) || w.wideAt(1) && startsWithAny(w.at(1), lowercase)
	return isEndpoint(w.at(0)) && (len(w.list) == 1 || hasRequirer)
}
