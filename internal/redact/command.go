package redact

import "strings"

// These are parts of patterns for a command line, as a shell or as Python's list of arguments writes it.
const (
	// argumentGap ends before the next argument's opening quote, if it has one.
	argumentGap = `(?:\\*["'],? *| +)`
	openQuote   = `(?:[bu]?\\*["'])?`
	// nextWord passes to the first letter of the next argument.
	nextWord = argumentGap + openQuote
	// laterWord passes to the first letter of any later argument.
	laterWord   = `(?:` + argumentGap + `.*?)??[ "']`
	anyWord     = `[^\s"'\\]+`
	anyFlags    = `(?:` + nextWord + `-` + anyWord + `)*`
	userCommand = `(?:add_user|change_password|authenticate_user)`
	authScheme  = `(?:bearer|basic|token) `
	userName    = `[^\s:"']*:`
)

// commandRules find the secrets that a program or SQL takes by position, or by a flag that does not name them.
func commandRules() []rule {
	return []rule{
		program("mysql mariadb", `(?:sh|dump|admin|import|check)?`+laterWord+`-p`, anyValue),
		program("mysqladmin", laterWord+`password`+argumentGap, isArgument),
		program("mongo", `(?:sh|dump|restore|export|import)?`+flag("-p"), isArgument),
		program("sshpass", nextWord+`-p`+argumentGap+`?`, anyValue),
		program("docker podman skopeo registry az", nextWord+`login`+flag("-p"), isArgument),
		program("redis-cli valkey-cli", flag("-a"), isArgument),
		program("ldap", `(?:add|modify|search|delete|passwd|whoami)`+flag("-w"), isArgument),
		program("ipmitool", flag("-P"), isArgument),
		program("rabbitmqctl", laterWord+userCommand+nextWord+anyWord+argumentGap, anyValue),
		program("htpasswd", nextWord+`-\w*b\w*`+nextWord+anyWord+nextWord+anyWord+argumentGap, isArgument),
		program("pro ua ubuntu-advantage", nextWord+`attach`+anyFlags+argumentGap, isToken),
		program("vault", nextWord+`(?:operator`+nextWord+`unseal|login)`+anyFlags+argumentGap, isToken),
		program("k8s", nextWord+`join-cluster`+argumentGap, isToken),
		program("microk8s", nextWord+`join`+nextWord+`[^\s/]+:\d+/`, anyValue),
		program("-passin -passout -pass", `(?:=|`+nextWord+`)pass:`, anyValue),
		{
			[]string{"curl"},
			loginAfter(`curl` + laterWord + `(?:-[a-zA-Z]*?[uU]|--user=?|--proxy-user=?)` + argumentGap + `?`),
		},
		{[]string{"etcdctl"}, loginAfter(`etcdctl` + laterWord + `--user(?:=|` + argumentGap + `)`)},
		{[]string{"echo"}, groupOf(`echo +["']?` + userName + `(.+?)["']? *\| *(?:sudo )?chpasswd`)},

		{[]string{"identified "}, valueAfter(`(?i)identified (?:with \S+ )?(?:by|as) (?:password )?`, isQuoted)},
		{[]string{"identified "}, valueAfter(`IDENTIFIED (?:WITH \S+ )?BY (?:PASSWORD )?`, isNotKeyword)},
		{[]string{"with ", "encrypted ", "login "}, valueAfter(`(?i)\w+ password E?`, isQuoted)},
		{[]string{"with password "}, valueAfter(`WITH PASSWORD `, isNotKeyword)},
		{[]string{"password"}, valueAfter(`PASSWORD(?: FOR \S+ ?= ?| ?\(| )`, isQuoted)},

		{[]string{"authorization"}, valueAfter(`(?i)authorization\\*["']?[:=] ?\[?`+openQuote+authScheme, isArgument)},
		{[]string{"bearer "}, valueAfter(`(?i)bearer `, looksRandom)},
	}
}

// program is the rule for a value that follows one of the space-separated names and then the pattern.
func program(names, pattern string, isSecret func(value) bool) rule {
	triggers := strings.Fields(names)
	return rule{triggers, valueAfter(`(?:`+strings.Join(triggers, "|")+`)`+pattern, isSecret)}
}

// flag passes to the value of a flag that stands anywhere among the arguments.
func flag(name string) string { return laterWord + name + argumentGap }

// loginAfter finds the password in the argument user:password, which follows a match of lead.
func loginAfter(lead string) finder {
	findLogin := valueAfter(lead, func(v value) bool { return strings.Contains(v.text, ":") })
	return func(line string, trigger span) span {
		login := findLogin(line, trigger)
		if login.empty() {
			return span{}
		}
		login.start += strings.Index(line[login.start:], ":") + 1
		return login
	}
}

// isToken tells an argument from prose, as in "pro attach failed".
func isToken(v value) bool { return looksRandom(v) || v.quoted && isArgument(v) }

func isNotKeyword(v value) bool {
	isKeyword := v.text == "RANDOM" || v.text == "PASSWORD"
	return !isKeyword && isArgument(v)
}
