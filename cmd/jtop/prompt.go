package main

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/term"

	"jtop/internal/printable"
	"jtop/watch"
)

// offerPrompts lets a login ask for a password or a visit to a login page, if someone is there to be asked.
func (a *app) offerPrompts(options *watch.Options) {
	if _, watched := terminal(a.stderr); !watched {
		return
	}
	options.Visit = func(url, code string) {
		message := "To log in, visit " + url
		if code != "" {
			message += " and enter the code " + code
		}
		a.prompt(message, "\n")
	}
	if fd, typed := terminal(a.stdin); typed {
		options.Password = func(ctx context.Context, user, controller string) (string, error) {
			a.prompt(fmt.Sprintf("Password for %s on %s:", user, controller), " ")
			defer fmt.Fprintln(a.messages())
			return readPassword(ctx, fd)
		}
	}
}

// prompt writes on the terminal, over any line of progress.
func (a *app) prompt(text, end string) {
	a.prompted.Store(true)
	text = printable.Line(text) + end // not redacted: a login URL may hold a token that the user needs
	if a.canDraw(a.stderr) {
		text = eraseLine + text
	}
	fmt.Fprint(a.messages(), text)
}

func readPassword(ctx context.Context, fd int) (string, error) {
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	type answer struct {
		password []byte
		err      error
	}
	answered := make(chan answer, 1)
	go func() {
		password, err := term.ReadPassword(fd)
		answered <- answer{password, err}
	}()
	select {
	case a := <-answered:
		return string(a.password), a.err
	case <-ctx.Done():
		// The read cannot be cancelled, but jtop is about to exit, and must not leave the echo off.
		return "", errors.Join(ctx.Err(), term.Restore(fd, state))
	}
}
