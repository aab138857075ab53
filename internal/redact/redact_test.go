package redact_test

import (
	"errors"
	"log/slog"
	"os"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jtop/internal/fixture"
	"jtop/internal/redact"
)

var (
	marked  = regexp.MustCompile(`«.*?»`)
	unmarks = strings.NewReplacer("«", "", "»", "")
)

func examples(t testing.TB) (lines []string) {
	t.Helper()
	text, err := os.ReadFile("testdata/secrets.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "#") {
			lines = append(lines, strings.TrimRight(line, "\r\n"))
		}
	}
	return lines
}

func TestExactlyTheSecretsAreHidden(t *testing.T) {
	for _, example := range examples(t) {
		line, want := unmarks.Replace(example), marked.ReplaceAllString(example, redact.Marker)
		if got := redact.Text(line); got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
		if again := redact.Text(want); again != want {
			t.Errorf("a second time,\n got %s\nwant %s", again, want)
		}
	}
}

func TestAGeneratedPasswordIsHiddenWhole(t *testing.T) {
	forms := rapid.SampledFrom([]string{
		"postgresql://admin:PW@db/shop", "password=PW host=db", "['mysql', '-pPW', 'shop']", "curl -u bob:PW host",
		"bob:PW@tcp(db:3306)/shop", `{"password": "PW"}`, "--password PW -v", "IDENTIFIED BY 'PW'", "password: PW",
	})
	passwords := rapid.StringMatching(`Qz7[A-Za-z0-9/+@#$%^&*!?~_-]{1,20}Zq9`)
	fixture.Property(t, func(t *rapid.T) {
		form := forms.Draw(t, "form")
		got := redact.Text(strings.Replace(form, "PW", passwords.Draw(t, "password"), 1))
		if want := strings.Replace(form, "PW", redact.Marker, 1); got != want {
			t.Fatalf("got %s", got)
		}
	})
}

func TestRedactingAgainChangesNothing(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"password", "--token", "=", ": ", " ", "'", `"`, `\`, "b", "x1Y2z3", "://", ":", "@", "/", ",", "mysql", "-p", "]",
		"curl -u ", "@tcp(", "...", "é", redact.Marker, "[red", "-----BEGIN PRIVATE KEY-----",
	})
	fixture.Property(t, func(t *rapid.T) {
		once := redact.Text(strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), ""))
		if twice := redact.Text(once); twice != once {
			t.Fatalf("%q became %q", once, twice)
		}
	})
}

func TestAttrRedactsADebugLog(t *testing.T) {
	var out strings.Builder
	log := slog.New(slog.NewTextHandler(&out, &slog.HandlerOptions{ReplaceAttr: redact.Attr}))
	log.Info("down", "error", errors.New("via http://bob:s3cr3t@proxy"), "said", "token=s3cr3t", "tries", 2)
	if got := out.String(); strings.Contains(got, "s3cr3t") || !strings.Contains(got, "@proxy") ||
		!strings.Contains(got, "tries=2") {
		t.Errorf("got %s", got)
	}
}

func FuzzText(f *testing.F) {
	for _, example := range examples(f) {
		f.Add(unmarks.Replace(example))
	}
	f.Fuzz(func(t *testing.T, line string) {
		if once := redact.Text(line); redact.Text(once) != once {
			t.Fatalf("%q became %q", once, redact.Text(once))
		}
	})
}

func BenchmarkText(b *testing.B) {
	for name, line := range map[string]string{
		"id":       "nova-compute/117",
		"ordinary": "Unit is ready: Mode: R/W, Cluster is ONLINE and can tolerate up to ONE failure.",
		"trigger":  "Waiting for keystone and mysql to share a password",
		"keystone": "keystone-mysql-router/0",
		"secret":   "cannot reach postgresql://admin:s3cr3t@db:5432/shop",
		"triggers": strings.Repeat("mysql curl ://a:b key=", 16<<10/22),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				redact.Text(line)
			}
		})
	}
}
