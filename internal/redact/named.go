package redact

import "strings"

// namedRules find the value of a setting, field or flag whose name says that it is secret.
func namedRules() []rule {
	endings := []string{
		"password", "passwords", "passwd", "passphrase", "passcode", "pass", "pwd", "pw",
		"secret", "secret-id", "secret_id", "token", "macaroon", "macaroons", "auth", "signature", "cookie",
		"credential", "credentials",
		"key", "keys", "keyid", "key-id", "key_id", "keydata", "key-data", "key_data",
	}
	return []rule{{endings, findNamed}}
}

// The patterns for names are matched in lower case, against all of a name such as --admin-password or DB_PASS.
var (
	// secretName matches the names that only a secret has.
	secretName = whole(`.*(?:passw(?:or)?ds?|passphrase|passcode|[-_.](?:pass|pwd?)|(?:root|bind|admin)pw|` +
		`(?:store|key|require|db|admin|root)pass|masterauth|(?:admin|client|shared|app)[-_.]?secret|` +
		`(?:api|access|secret|private|client|unseal|auth|add|account|encryption|master|shared)[-_.]?key(?:[-_.]?data)?)`)
	// likelyName matches those that prose also uses, as in "cannot fetch token: unexpected status".
	likelyName = whole(`pass|pwd|.*(?:secret|secret[-_]id|token|macaroons?|oauth|signature|credentials?|cookie|` +
		`access[-_]?key[-_]?id|unseal[-_]keys|` +
		`[-_](?:license|licence|registration|signing)[-_]key|(?:fernet|root)[-_]key)`)
	// otherFlag matches flags that are switches, or that take a secret's name.
	otherFlag = whole(`--?(?:(?:no|ask|show|prompt|skip|reset)-.*|.*credentials?|.*pull-secret)`)

	quotedName = anchored(`\\*["']\]? ?(?::|=>?) ?`)
	assignment = anchored(`=| :?= | =`)
	colon      = anchored(` ?: +`)
	flagGap    = anchored(argumentGap)
	// element matches the rest of XML's <password>x</password>.
	element = anchored(`>([^<\s]+)</`)
	// nameValue matches the middle of Kubernetes' {"name": "DB_PASSWORD", "value": "x"}.
	nameValue = anchored(`\\*["']?,? *\\*["']?[Vv]alue\\*["']?: ?`)
	// sentence matches the words in "the password is x", and in Vault's "Unseal Key 1: x".
	sentence = anchored(` (?:is|was|set to):? | \d: | `)
	// failureClause matches a text that ends within the first clause of an error, as in "cannot set the password".
	failureClause = whole(`(?i).*\b(?:cannot|can't|failed|failure|unable|error|could not|couldn't|enter|\w+ing)\b[^:,;=]*`)
)

// name is a word that may be that of a secret.
type name struct {
	span
	lower string
	// certain is false if prose uses the word too.
	certain bool
}

func isNameByte(c byte) bool { return isAlphanumeric(c) || strings.IndexByte("-_.", c) >= 0 }

// nameEndingIn widens a trigger to the name that ends in it, if that is a secret's and more text follows.
func nameEndingIn(line string, trigger span) (name, bool) {
	const longest = 80
	if trigger.end == len(line) || isNameByte(line[trigger.end]) {
		return name{}, false
	}
	n := name{span: trigger}
	for n.start > max(0, trigger.start-longest) && isNameByte(line[n.start-1]) {
		n.start--
	}
	n.lower = strings.ToLower(line[n.start:n.end])
	n.certain = secretName.matches(n.lower)
	return n, n.certain || likelyName.matches(n.lower)
}

func findNamed(line string, trigger span) span {
	n, found := nameEndingIn(line, trigger)
	if !found {
		return span{}
	}
	if secret := element.group(line, n.end); !secret.empty() {
		return secret
	}
	if end, found := nameValue.endOf(line, n.end); found {
		return valueAt(line, end).secretIf(anyValue)
	}
	if end, found := quotedName.endOf(line, n.end); found {
		return valueAt(line, end).secretIf(func(v value) bool { return v.quoted || looksRandom(v) })
	}
	if end, found := assignment.endOf(line, n.end); found {
		return n.assigned(line, end)
	}
	if end, found := colon.endOf(line, n.end); found {
		return n.afterColon(line, end)
	}
	return n.followedBy(line)
}

// assigned finds the secret in "password=x".
func (n name) assigned(line string, start int) span {
	v := valueAt(line, start)
	isComparison := strings.HasPrefix(line[start:], "=")
	isDirectory := n.lower == "pwd" && strings.HasPrefix(v.text, "/")
	isVariable := !v.quoted && v.text == line[n.start:n.end] && strings.IndexAny(v.rest, ",)") == 0 // f(token=token)
	if isComparison || isDirectory || isVariable {
		return span{}
	}
	return v.secretIf(isNotCode)
}

// afterColon finds the secret in "password: x".
// Errors are chained with colons too, so x may be the first word of the next one.
func (n name) afterColon(line string, start int) span {
	return valueAt(line, start).secretIf(func(v value) bool {
		switch {
		case looksRandom(v):
			return true
		case !n.certain:
			return false
		case v.quoted:
			return true
		}
		goesOn := strings.HasPrefix(v.rest, " ") || strings.HasPrefix(v.rest, ":")
		inError := goesOn && failureClause.matches(line[max(0, n.start-reach/4):n.start])
		return isArgument(v) && !inError
	})
}

// followedBy finds the secret in "--password x", "Password:x" and "the password is x".
func (n name) followedBy(line string) span {
	if strings.HasPrefix(n.lower, "-") {
		end, found := flagGap.endOf(line, n.end)
		if !found || otherFlag.matches(n.lower) {
			return span{}
		}
		return withoutPassPrefix(valueAt(line, end)).secretIf(isArgument)
	}
	isPassword := strings.HasSuffix(n.lower, "password") || strings.HasSuffix(n.lower, "pass") && n.certain
	if isPassword && strings.HasPrefix(line[n.end:], ":") {
		return valueAt(line, n.end+1).secretIf(isArgument)
	}
	if !n.certain && !strings.HasSuffix(n.lower, "token") {
		return span{}
	}
	end, found := sentence.endOf(line, n.end)
	if !found {
		return span{}
	}
	return valueAt(line, end).secretIf(looksRandom)
}

// withoutPassPrefix leaves openssl's "pass:" readable, as in "-password pass:x".
func withoutPassPrefix(v value) value {
	if text, found := strings.CutPrefix(v.text, "pass:"); found {
		v.start, v.text = v.end-len(text), text
	}
	return v
}
