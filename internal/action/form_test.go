package action

import (
	"maps"
	"strings"
	"testing"

	"jtop/internal/inspect"
)

func TestAnOptionIsCheckedAgainstItsType(t *testing.T) {
	for optionType, c := range map[string]struct{ good, bad []string }{
		"int":     {[]string{"0", "-12", " 80 "}, []string{"", "eighty", "2.5", "010", "0x10", "99999999999999999999"}},
		"float":   {[]string{"0.25", "3", "1e-3"}, []string{"", "NaN", "Inf", "1e999", "1,5"}},
		"boolean": {[]string{"true", "False"}, []string{"", "yes", "2"}},
		"secret":  {[]string{"secret:cs0bv2vmp25c77uqa9jg"}, []string{"", "hunter2", "secret:short"}},
		"string":  {[]string{"", "@a b", "two\nlines"}, []string{"\x1b[2J", "\xff"}},
	} {
		option := inspect.Option{Name: "x", Type: optionType}
		for _, typed := range c.good {
			if err := CheckOption(option, typed); err != nil {
				t.Errorf("%s %q: %v", optionType, typed, err)
			}
		}
		for _, typed := range c.bad {
			if err := CheckOption(option, typed); err == nil || len(typed) > 2 && strings.Contains(err.Error(), typed) {
				t.Errorf("%s %q: got %v", optionType, typed, err)
			}
		}
	}
}

func TestOptionParams(t *testing.T) {
	const uri = "secret:cs0bv2vmp25c77uqa9jg"
	for _, c := range []struct{ name, optionType, typed, value, secret string }{
		{"port", "int", " 80 ", "80", ""},
		{"motd", "string", " hi ", " hi ", ""},
		{"admin-password", "string", "hunter2", "hunter2", "true"},
		{"url", "string", "https://bob:hunter2@db/", "https://bob:hunter2@db/", "true"},
		{"use-password", "boolean", "True", "true", ""},
		{"password", "secret", uri, uri, ""},
	} {
		got := OptionParams(inspect.Option{Name: c.name, Type: c.optionType}, c.typed)
		if got[ParamOption] != c.name || got[ParamValue] != c.value || got[ParamSecret] != c.secret {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestMayBeSecret(t *testing.T) {
	for want, cases := range map[bool][][3]string{
		true: {
			{"admin_password"}, {"key"}, {"ssl_key"}, {"accessKey"}, {"db-pass"}, {"ca-key-passphrase"}, {"token"},
			{"login", "The password of the admin."}, {"pem", "", "-----BEGIN RSA PRIVATE KEY-----"},
			{"blob", "", strings.Repeat("Qm9i", 10)}, {"extra", "", "password=hunter2"},
		},
		false: {
			{"keystone-url", "Where Keystone is.", "https://keystone.example.com:5000/v3"}, {"bypass-cache"},
			{"monkey"}, {"port", "The port to listen on.", "8080"}, {"ping-interval"},
		},
	} {
		for _, c := range cases {
			if got := MayBeSecret(c[0], c[1], c[2]); got != want {
				t.Errorf("%q: got %t", c, got)
			}
		}
	}
}

func TestWhatAFormHidesItsCommandHides(t *testing.T) {
	for _, c := range []struct {
		parameter inspect.Parameter
		secret    bool
	}{
		{inspect.Parameter{Name: "key-bits", Type: "integer"}, false},
		{inspect.Parameter{Name: "key-type", Type: "string", Choices: []string{"2048"}}, false},
		{inspect.Parameter{Name: "key-size", Type: "string"}, true},
		{inspect.Parameter{Name: "pin", Type: "integer"}, true},
	} {
		p := c.parameter
		params, err := ActionParams(inspect.Action{Parameters: []inspect.Parameter{p}}, map[string]string{p.Name: "2048"})
		if err != nil || IsSecretParameter(p, "2048") != c.secret || (params[ParamSecret] != "") != c.secret {
			t.Errorf("%s: got %q, %v", p.Name, params, err)
		}
	}
}

func TestIsSecretOption(t *testing.T) {
	for _, c := range []struct {
		name, kind, text string
		want             bool
	}{
		{"token-expiration", "int", "3600", false},
		{"admin-pin", "int", "3600", true},
		{"login", "secret", "secr", false},
		{"login", "secret", "secret:cn4k5g7mp25c77cqq8ug", false},
		{"login", "secret", "swordfish", true},
	} {
		if got := IsSecretOption(inspect.Option{Name: c.name, Type: c.kind}, c.text); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}

func exampleAction() inspect.Action {
	return inspect.Action{Name: "do", Parameters: []inspect.Parameter{
		{Name: "key", Type: "string", Required: true},
		{Name: "mode", Type: "string", Required: true, HasDefault: true, Default: inspect.NewValue("fast"),
			Choices: []string{"fast", "safe"}},
		{Name: "any"},
		{Name: "count", Type: "integer", Minimum: new(1.0), Maximum: new(9.0)},
		{Name: "full", Type: "boolean", HasDefault: true, Default: inspect.NewValue("false")},
		{Name: "hosts", Type: "array"},
		{Name: "labels", Type: "object"},
		{Name: "ratio", Type: "number"},
	}}
}

func TestActionParamsHaveTheTypesOfTheSchema(t *testing.T) {
	for want, typed := range map[string]map[string]string{
		`{"key":"007","mode":"fast"}`: {"key": "007", "full": ""},
		`{"any":3,"count":2,"full":true,"key":"k","mode":"safe"}`: {
			"key": "k", "mode": "safe", "count": "+2", "full": "TRUE", "any": "3",
		},
		`{"any":"a b","key":"k","mode":"fast","ratio":0.5}`: {"key": "k", "ratio": ".5", "any": "a b"},
		`{"hosts":["a","b"],"key":"k","labels":{"a":1},"mode":"fast"}`: {
			"key": "k", "hosts": `["a", "b"]`, "labels": `{"a": 1}`,
		},
	} {
		got, err := ActionParams(exampleAction(), typed)
		if err != nil || !maps.Equal(got, map[string]string{ParamAction: "do", ParamParameters: want, ParamSecret: "key"}) {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
	}
}

func TestAWrongParameterIsNamedAndNotQuoted(t *testing.T) {
	for _, c := range []struct{ name, typed, want string }{
		{"key", "", "key: give a value: it is required"},
		{"mode", "hunter2", "mode: give one of fast, safe"},
		{"count", "0", "count: give at least 1"},
		{"count", "10", "count: give at most 9"},
		{"count", "1.5", "count: give a whole number, with no leading zero"},
		{"ratio", "hunter2", "ratio: give a number, such as 1.5"},
		{"full", "hunter2", "full: give true or false"},
		{"hosts", `{"hunter2":1}`, `hosts: give a list in JSON, such as ["a", "b"]`},
		{"labels", `{hunter2`, `labels: give an object in JSON, such as {"a": 1}`},
		{"other", "hunter2", "do has no parameter other"},
	} {
		typed := map[string]string{"key": "k"}
		typed[c.name] = c.typed
		if _, err := ActionParams(exampleAction(), typed); err == nil || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
