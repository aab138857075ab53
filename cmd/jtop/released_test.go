package main

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"jtop/internal/report"
	"jtop/internal/sim"
	"jtop/internal/sim/simtest"
)

var recordRelease = flag.Bool("record-release", false, "rewrite testdata/released; do so only at a release")

// TestWhatWasReleasedStillHolds fails when a line of testdata/released is no longer true. Additions pass.
func TestWhatWasReleasedStillHolds(t *testing.T) {
	for name, current := range map[string]func(*testing.T) []string{
		"commands":   commandsAndFlags,
		"json-keys":  func(*testing.T) []string { return jsonKeys("", reflect.TypeFor[report.Document]()) },
		"exit-codes": observedExitCodes,
		"signatures": func(t *testing.T) []string { return completions(t, "signatures") },
	} {
		t.Run(name, func(t *testing.T) {
			path, now := "testdata/released/"+name+".txt", current(t)
			if *recordRelease {
				slices.Sort(now)
				if err := os.WriteFile(path, []byte(strings.Join(now, "\n")+"\n"), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			for released := range strings.SplitSeq(strings.TrimSpace(readFile(t, path)), "\n") {
				if !slices.Contains(now, released) {
					t.Errorf("released, but removed or changed: %s", released)
				}
			}
		})
	}
}

func commandsAndFlags(t *testing.T) []string {
	lines := describeCommand(newRootCommand(&app{}))
	for _, args := range [][]string{{"demo"}, {"status", "--format"}, {"wait", "--format"}, {"explain", "--format"}} {
		for _, value := range completions(t, args...) {
			lines = append(lines, "jtop "+strings.Join(args, " ")+" "+value)
		}
	}
	return lines
}

func describeCommand(cmd *cobra.Command) []string {
	lines := []string{cmd.CommandPath()}
	describeFlag := func(f *pflag.Flag) {
		value := ""
		if f.NoOptDefVal == "" {
			value = " VALUE"
		}
		lines = append(lines, cmd.CommandPath()+" --"+f.Name+value)
		if f.Shorthand != "" {
			lines = append(lines, cmd.CommandPath()+" -"+f.Shorthand+" is --"+f.Name)
		}
	}
	cmd.LocalFlags().VisitAll(describeFlag)
	cmd.InheritedFlags().VisitAll(describeFlag)
	for _, sub := range cmd.Commands() {
		lines = append(lines, describeCommand(sub)...)
	}
	return lines
}

// completions returns the words that a shell is offered after args.
func completions(t *testing.T, args ...string) []string {
	offered := newUser(t, "").run(slices.Concat([]string{cobra.ShellCompNoDescRequestCmd}, args, []string{""})...)
	words, _, _ := strings.Cut(offered.stdout, "\n:")
	return strings.Fields(words)
}

// jsonKeys describes a struct's keys by path and type, as in "problems[].signature string".
// A key that is never left out has a second line, which says so.
func jsonKeys(prefix string, object reflect.Type) []string {
	var lines []string
	for _, field := range reflect.VisibleFields(object) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		if !strings.Contains(options, "omit") {
			lines = append(lines, prefix+name+" always present")
		}
		lines = append(lines, jsonValue(prefix+name, field.Type)...)
	}
	return lines
}

func jsonValue(path string, t reflect.Type) []string {
	switch {
	case t == reflect.TypeFor[time.Time]():
		return []string{path + " time"}
	case t == reflect.TypeFor[report.Document](): // a report inside a report
		return []string{path + " report"}
	case t.Kind() == reflect.Pointer:
		return jsonValue(path, t.Elem())
	case t.Kind() == reflect.Slice:
		return jsonValue(path+"[]", t.Elem())
	case t.Kind() == reflect.Struct:
		return jsonKeys(path+".", t)
	case t.ConvertibleTo(reflect.TypeFor[float64]()):
		return []string{path + " number"}
	}
	return []string{path + " " + t.Kind().String()}
}

func observedExitCodes(t *testing.T) []string {
	const failed = `{"model":{"name":"m"},"machines":{},"applications":{"db":{"units":{"db/0":{
		"juju-status":{"current":"idle"},"workload-status":{"current":"error","message":"hook failed: \"start\""}}}}}}`
	controller, store := simtest.Start(t, sim.Options{})
	controller.Model().AddMachine("0")
	controller.Model().StartMachine("0")
	controller.Model().AddUnit("db/0", "0")
	controller.Model().StartUnit("db/0", "ready")
	controller.Model().FailHook("db/0", "start")
	u := newUser(t, store)
	codes := map[string]int{
		"status, with problems":    u.run("status").code,
		"explain, with problems":   u.pipe(failed, "explain").code,
		"wait, on a lasting error": u.run("wait", "--error-grace", "1ms").code,
		"wait, at the timeout":     u.run("wait", "--error-grace", "1h", "--settle", "1s", "--timeout", "5s").code,
		"an unknown flag":          u.run("status", "--no-such-flag").code,
		"unreadable input":         u.pipe("{}", "status", "--from", "-").code,
		// The terminal tests send the signals, and compare with these.
		"SIGINT":  exitInterrupted,
		"SIGTERM": exitTerminated,
	}
	controller.Stop()
	codes["a controller that is down"] = u.run("status").code

	var lines []string
	for when, code := range codes {
		lines = append(lines, fmt.Sprint(code, " ", when))
	}
	return lines
}
