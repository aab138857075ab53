package redact

import "strings"

// value is a word or a quoted string that may be a secret. Its span leaves the quotes out.
type value struct {
	span
	text   string
	quoted bool
	// rest is what follows it on the line.
	rest string
}

var (
	// opening matches a string's first quote: also Python's b', and one that is escaped inside another string.
	opening = anchored(`[bu]?\\*["']`)
	// closing matches what follows a quote that ends a string, as in ['--password=', 'x'].
	closing     = anchored(`[,;\])}]+(?: |$|\\*["'])| \+ |$`)
	placeholder = anchored(`<[a-z]+(?: [a-z]+)+>`)
	// nextPair matches the start of the next setting in a list, as in "password=x;host=db".
	nextPair = anchored(`(?:[,;&]|\\n)[A-Za-z_][\w.-]* ?=|(?:,|\\n)[A-Za-z_]+:`)
)

// valueAt reads the value that starts at line[i].
func valueAt(line string, i int) value {
	v := value{span: span{i, i}}
	start, quoted := opening.endOf(line, i)
	switch {
	case !quoted:
		v.end = bareEnd(line, i)
	case !closing.matches(line[start:]):
		quote := strings.TrimLeft(line[i:start], "bu")
		v.span, v.quoted = span{start, quotedEnd(line, start, quote)}, true
	}
	v.text, v.rest = line[v.start:v.end], line[v.end:]
	return v
}

// quotedEnd finds the quote that closes a string. One that is never closed runs to the end of the line.
func quotedEnd(line string, i int, quote string) int {
	for i < len(line) {
		switch rest := line[i:]; {
		case strings.HasPrefix(rest, quote+quote) && !closing.matches(rest[2*len(quote):]):
			i += 2 * len(quote) // SQL doubles a quote within a string
		case strings.HasPrefix(rest, quote):
			return i
		case rest[0] == '\\':
			i += 2
		default:
			i++
		}
	}
	return len(line)
}

// bareEnd finds the end of a value that has no quotes, less the punctuation of the text around it.
func bareEnd(line string, start int) int {
	if end, found := placeholder.endOf(line, start); found {
		return end
	}
	end := start
	for end < len(line) && !endsBareValue(line[end:]) {
		end++
	}
	return start + len(strings.TrimRight(line[start:end], `,;.:)]}\`))
}

func endsBareValue(rest string) bool {
	switch rest[0] {
	case ' ', '\t', '\n', '\r':
		return true
	case '"', '\'', '`':
		return len(rest) == 1 || strings.IndexByte(` ,;:.)]}"'\`, rest[1]) >= 0
	case ',', ';', '&', '\\':
		return nextPair.matches(rest)
	}
	return false
}

func (v value) secretIf(isSecret func(value) bool) span {
	if v.empty() || standIn.matches(v.text) || !isSecret(v) {
		return span{}
	}
	return v.span
}

var (
	// standIn matches what is written in place of a secret: a mask, a placeholder, nothing, or a Juju secret's URI.
	standIn = whole(`\*+|x{3,}|…|\.{3}|<[\w -]+>|\{\{?[\w.]*\}?\}?|%s|\$\{?[A-Z_]+\}?|secret:(?://[\w-]+/)?[0-9a-z]{20}|` +
		`(?i:none|null|nil|true|false|\[?redacted\]?)`)
	// sourceCode matches the expressions that a traceback quotes, as in "password = self.get_password()".
	sourceCode = anchored(
		`self\.|[a-z_]+(?:\.[a-z_]+)*[(\[](?:$|[)"']|[a-z_.]+(?:$|[,)\]]))|PASSWORD\(|[{\[](?:$|\\*["'])`,
	)
	// commonWord matches what follows "password" in a sentence or an error.
	commonWord = whole(
		`(?i:a|an|and|are|as|at|be|but|can|cannot|could|does|for|from|has|in|is|it|may|must|no|not|of|on|or|` +
			`please|the|to|too|was|when|with|yes|` +
			`access|argument|bad|connection|context|denied|empty|eof|error|expected|expired|failed|field|file|flag|forbidden|` +
			`incorrect|invalid|missing|needs|option|permission|required|requires|set|timed|timeout|unable|unauthori[sz]ed|` +
			`unexpected|unknown|unset|value|wrong)`,
	)
	// identifier matches what names a thing: a path, a URL, a dotted or hyphenated name, or an error's code.
	identifier = whole(`(?:\.?/[a-z][a-z0-9._-]*)+/?|\w+://.*|[a-z]+[0-9]?(?:[-./][a-z0-9]+)+|[a-z]+(?:_[a-z]+)+|` +
		`[A-Z]+(?:_[A-Z]+)+|(?:[A-Z][a-z]+)+`)
	addressOrTime = whole(`\d+[.:/-][\d.:/TZ-]+`)
	// unlikeAWord matches a text with a digit, a symbol, or a capital after a small letter.
	unlikeAWord = anchored(`.*(?:[\d+=!@#$%^&*~]|[a-z][A-Z])`)
)

// anyValue is for the places in which nothing but a secret can stand.
func anyValue(value) bool { return true }

func isQuoted(v value) bool { return v.quoted }

func isNotCode(v value) bool { return v.quoted || !sourceCode.matches(v.text) }

// isArgument tells a command's argument from the next flag, and from prose such as "--password is required".
func isArgument(v value) bool {
	if v.quoted && !strings.HasPrefix(v.text, "--") {
		return true
	}
	startsFlagOrRemark := v.text[0] == '-' || v.text[0] == '('
	return !startsFlagOrRemark && !commonWord.matches(v.text) && isNotCode(v)
}

// looksRandom is for the places in which prose is as likely as a secret, as in "fetch token: unexpected status".
func looksRandom(v value) bool {
	const shortestSecret = 6
	startsNextError := !v.quoted && strings.HasPrefix(v.rest, ":")
	if len(v.text) < shortestSecret || startsNextError || strings.Contains(v.text, " ") {
		return false
	}
	namesAThing := identifier.matches(v.text) || addressOrTime.matches(v.text)
	isExclaimed := commonWord.matches(strings.TrimSuffix(v.text, "!")) // "a password is required!"
	return unlikeAWord.matches(v.text) && !namesAThing && !isExclaimed && isArgument(v)
}
