package field

import (
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestAnAreaGivesBackWhatWasPasted(t *testing.T) {
	certificate := "-----BEGIN CERTIFICATE-----\n" + strings.Repeat(strings.Repeat("A", 64)+"\n", 40) + "-----END-----\n"
	for pasted, want := range map[string]string{
		certificate: certificate,
		strings.ReplaceAll(certificate, "\n", "\r\n"): certificate,
		strings.ReplaceAll(certificate, "\n", "\r"):   certificate,
		"  a:\n\tb \n\n":               "  a:\n\tb \n\n",
		"日本 👩‍💻 e\u0301 \u202e":        "日本 👩‍💻 e\u0301 \u202e",
		strings.Repeat("x", mostBytes): strings.Repeat("x", mostBytes),
	} {
		a := NewArea()
		if err := a.Insert(pasted); err != nil || a.Text() != want {
			t.Errorf("%.60q came back as %.60q, with %v", pasted, a.Text(), err)
		}
	}
}

func TestAnAreaRefusesWhatItCannotKeepWhole(t *testing.T) {
	for pasted, reason := range map[string]string{
		strings.Repeat("x", mostBytes): "at most 64 KiB",
		"a\x1b[2Jb":                    "control character",
		"a\xffb":                       "not text",
		"a\u2028b":                     "control character",
	} {
		a := NewArea()
		if err := a.Insert("kept"); err != nil {
			t.Fatal(err)
		}
		if err := a.Insert(pasted); err == nil || !strings.Contains(err.Error(), reason) || a.Text() != "kept" {
			t.Errorf("%.20q gave %v, and left %.20q", pasted, err, a.Text())
		}
	}
}

func TestAnAreaIsEditedOnAnyLine(t *testing.T) {
	a := NewArea()
	if err := a.Insert("one\ntwo\nthree"); err != nil {
		t.Fatal(err)
	}
	if a.StepLine(+1) || !a.StepLine(-1) {
		t.Fatal("the cursor was not on the last line")
	}
	a.Edit(tea.KeyPressMsg{Code: tea.KeyBackspace})
	if got := a.Text(); got != "one\ntw\nthree" {
		t.Errorf("got %q", got)
	}
}
