package traceback

import (
	"regexp"
	"strings"
	"unicode"
)

// cutClass splits "ops.model.ModelError: no such unit" into a dotted name and a message, which may be absent.
func cutClass(text string) (class, message string, ok bool) {
	word, message, _ := strings.Cut(text, " ")
	class, hasColon := strings.CutSuffix(word, ":")
	isWhole := hasColon || message == ""
	ok = isWhole && class != "" && !unicode.IsDigit(rune(class[0])) && !strings.ContainsFunc(class, isOutsideName)
	return class, message, ok
}

// isOutsideName is true of a character that a dotted Python name, such as f.<locals>.Oops, cannot hold.
func isOutsideName(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._<>", r)
}

func lastName(class string) string { return class[strings.LastIndexByte(class, '.')+1:] }

// isNamedAsException is true of a class that is an exception wherever it stands.
func isNamedAsException(class string) bool {
	name := lastName(class)
	if name == "" || !unicode.IsUpper(rune(name[0])) || class == "Error" {
		return false
	}
	inModule := strings.Contains(class, ".exceptions.") || strings.Contains(class, ".errors.")
	isOfFailure := name != class && namesFailure.MatchString(name)
	return inModule || isOfFailure || strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception")
}

// namesFailure tells httpx.ReadTimeout from json.Unmarshal, with which a Go error may begin.
var namesFailure = regexp.MustCompile(`(?:Timeout|Expired|NotFound|Conflict|Failed|Failure|Denied|Refused)$`)

// isExceptionAlone is true of an exception with no traceback before it. A bare "KeyError" may be a heading.
func isExceptionAlone(class, message string) bool {
	return isNamedAsException(class) && (message != "" || originOfClass(class) == Charm)
}

// mayBeException is true of a class that is an exception if it ends a traceback, such as StopIteration.
func mayBeException(class string) bool {
	name := lastName(class)
	if name == "" || !unicode.IsUpper(rune(name[0])) {
		return false
	}
	isCamelCase := strings.ContainsFunc(name[1:], unicode.IsUpper) && strings.ContainsFunc(name, unicode.IsLower)
	return isCamelCase || name != class || isNamedAsException(class)
}

// originOfClass knows the libraries that only charms use, and those that only their tests do.
func originOfClass(class string) Origin {
	switch module, _, _ := strings.Cut(class, "."); module {
	case "ops", "charms", "charmhelpers", "charmlibs":
		return Charm
	case "juju", "jubilant", "pytest", "_pytest", "asyncio", "websockets", "zaza":
		return OtherProgram
	}
	return UnknownOrigin
}

// cutUncaught reads what ops prints of a failed action: "Uncaught KeyError in charm code: 'port'".
func cutUncaught(text string) (class, message string, ok bool) {
	rest, ok := strings.CutPrefix(text, "Uncaught ")
	if !ok {
		return "", "", false
	}
	class, message, ok = strings.Cut(rest, " in charm code: ")
	return class, message, ok && mayBeException(class)
}
