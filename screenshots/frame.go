package main

import (
	"image/color"
	"strings"
	"time"

	"github.com/charmbracelet/x/vt"
)

// frame is a copy of the emulator's screen.
type frame struct {
	at         time.Time
	text       string
	background color.RGBA
	rows       [][]cell
}

type cell struct {
	text                   string
	foreground, background color.RGBA
	attributes             string // SGR parameters other than colours, such as "1;4"
}

func capture(screen *vt.Emulator) frame {
	f := frame{at: time.Now(), text: screen.String(), background: opaque(screen.BackgroundColor(), nil)}
	for y := range screen.Height() {
		row := make([]cell, screen.Width())
		for x := range row {
			c := screen.CellAt(x, y)
			style := c.Style
			style.Fg, style.Bg = nil, nil
			row[x] = cell{
				text:       c.Content,
				foreground: opaque(c.Style.Fg, screen.ForegroundColor()),
				background: opaque(c.Style.Bg, f.background),
				attributes: strings.Trim(style.String(), "\x1b[m"),
			}
		}
		f.rows = append(f.rows, row)
	}
	return f
}

func opaque(c, fallback color.Color) color.RGBA {
	if c == nil {
		c = fallback
	}
	r, g, b, _ := c.RGBA()
	return color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), 0xff}
}
