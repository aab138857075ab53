package redact

import "strings"

// addressRules find the secrets in URLs and connection strings.
func addressRules() []rule {
	return []rule{
		{[]string{"://"}, findInURL(urlPassword)},
		{[]string{"://"}, findInURL(urlPasswordWithComma)},
		{[]string{"://"}, findInURL(cutURLPassword)},
		{[]string{"://"}, findInURL(urlToken)},
		{[]string{"@"}, findBeforeHost},
		{[]string{"?sig=", "&sig="}, func(line string, trigger span) span {
			return valueAt(line, trigger.end).secretIf(anyValue)
		}},
	}
}

const urlUser = `://[^\s:/?#\["',]*`

var (
	// A password may hold "/" and "@", so it runs to the last "@". A comma may also start the next host of a list.
	urlPassword          = anchored(urlUser + `:([^\s",]+)@`)
	urlPasswordWithComma = anchored(urlUser + `:([^\s"@]+)@`)
	// cutURLPassword matches where a table has cut the message short before the "@".
	cutURLPassword = anchored(urlUser + `:([^\s"@]+?)(?:\.\.\.|…)(?:\s|$)`)
	urlToken       = anchored(`://([\w.~%+=-]{20,})@`)

	port = anchored(`\d{1,5}(?:$|[/?#,;')])`)
	// loginScheme matches the schemes whose paths never hold an "@", and whose URLs usually hold a password.
	loginScheme = whole(`.*(?:sql|postgres|mongodb|redis|amqp|rabbit)[\w+]*`)

	// hostAfterLogin matches "@tcp(" of Go's MySQL driver, and "@host:port".
	hostAfterLogin = anchored(`@(?:(?:tcp[46]?|unix)\(|(?:[\w.-]+|\[[\da-f:]+\]):\d{2,5}\b)`)
	digest         = anchored(`@sha\d+:`)
	login          = whole(`(?:[\w.-]+=)?[\w.-]+:(.+)`)
	nextLogin      = whole(`.*@.*,[\w.-]+:(.+)`)
)

func findInURL(p pattern) finder {
	return func(line string, trigger span) span {
		secret := p.group(line, trigger.start)
		text := line[secret.start:secret.end]
		if text == "" || standIn.matches(text) {
			return span{}
		}
		if isPortAndPath(line, trigger, secret) {
			return span{}
		}
		return secret
	}
}

// isPortAndPath is true of what only looks like a password, as in https://registry:5000/image@sha256:1f.
func isPortAndPath(line string, trigger, secret span) bool {
	const longestScheme = 32
	text := line[secret.start:secret.end]
	switch {
	case !port.matches(text):
		return false
	case !strings.HasPrefix(line[secret.end:], "@"):
		return true
	}
	onlyDigits := strings.Trim(text, "0123456789") == ""
	return !onlyDigits && !loginScheme.matches(line[max(0, trigger.start-longestScheme):trigger.start])
}

// findBeforeHost finds the password of a login that has no scheme: in "user:x@tcp(db:3306)", and for the second host in
// "rabbit://user:x@mq1:5672,user:x@mq2:5672".
func findBeforeHost(line string, at span) span {
	if digest.matches(line[at.start:]) || !hostAfterLogin.matches(line[at.start:]) {
		return span{}
	}
	from := max(0, at.start-reach)
	from += strings.LastIndexAny(line[from:at.start], " \t\"'") + 1
	word := line[:at.start]
	if secret := nextLogin.group(word, from); !secret.empty() {
		return secret
	}
	if strings.Contains(word[from:], "://") {
		return span{}
	}
	return login.group(word, len(word)-len(strings.TrimLeft(word[from:], "([{<")))
}
