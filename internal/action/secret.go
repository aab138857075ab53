package action

import (
	"regexp"
	"strings"

	"jtop/internal/inspect"
	"jtop/internal/redact"
)

var (
	secretName = regexp.MustCompile(
		`passw|passphrase|secret|token|credential|private|kubeconfig|keyring|keytab|(?:api|access|auth|ssh)key|` +
			`(?:^|[^a-z])(?:pass|pwd|pw|psk|keys?|auth|salt|pin|seed|shards?|dsn|cookie|licen[cs]e)(?:$|[^a-z])`)
	secretDescription = regexp.MustCompile(
		`(?i)\b(?:password|passphrase|secret|token|credential|(?:private|api|access|unseal|encryption|license) key)s?\b`)
	// measureName is that of a number such as key-bits or token-ttl.
	measureName = regexp.MustCompile(
		`(?i)[-_](?:bits|size|length|count|ttl|timeout|lifetime|expiry|expiration|interval|days|port|shares|threshold)$`)
	// uriSoFar is what may yet become a secretURI.
	uriSoFar  = regexp.MustCompile(`^\s*(?:s|se|sec|secr|secre|secret|secret:.*)?\s*$`)
	wordStart = regexp.MustCompile(`([a-z])([A-Z])`)
	// opaque is a long run such as a key in base64 or hex.
	opaque = regexp.MustCompile(`[A-Za-z0-9+_]{32,}`)
)

// MayBeSecret reports whether the value of an option or parameter should be hidden. It errs towards hiding.
func MayBeSecret(name, description, value string) bool {
	name = strings.ToLower(wordStart.ReplaceAllString(name, "$1-$2"))
	if secretName.MatchString(name) || secretDescription.MatchString(description) {
		return true
	}
	return strings.Contains(value, "PRIVATE KEY") || opaque.MatchString(value) || redact.Text(value) != value
}

// IsSecretOption reports whether text is to be hidden as a value of an option, on a page and in a command alike.
func IsSecretOption(option inspect.Option, text string) bool {
	switch option.Type {
	case "boolean":
		return false
	case "secret": // a URI only names one, but the secret itself may be given by mistake
		return !uriSoFar.MatchString(text)
	case "int", "float":
		if measureName.MatchString(option.Name) {
			return false
		}
	}
	return MayBeSecret(option.Name, option.Description, text) || MayBeSecret("", "", option.Value.Reveal())
}

// IsSecretParameter is IsSecretOption for an action's parameter. A choice is no secret, since the charm lists it.
func IsSecretParameter(p inspect.Parameter, text string) bool {
	isNumber := p.Type == "integer" || p.Type == "number"
	switch {
	case p.Type == "boolean", len(p.Choices) > 0:
		return false
	case isNumber && measureName.MatchString(p.Name):
		return false
	}
	return MayBeSecret(p.Name, p.Description, text)
}

// Mask hides the plan's secret values in text that may quote them, such as Juju's refusal.
func (p Plan) Mask(text string) string {
	if p.Record.values == nil {
		return text
	}
	var secrets []string
	for _, v := range p.Record.values(p.Action) {
		if v.secret {
			secrets = append(secrets, v.text)
		}
	}
	return redact.Values(text, secrets...)
}

// hiddenWarning is the paragraph for a command in which a secret is masked.
const hiddenWarning = "The command shows " + inspect.Hidden + " for a secret. If you copy it, put the value there."

// inProcessList is why a secret is never given to the juju command.
const inProcessList = "other users could read the secret in the list of processes"
