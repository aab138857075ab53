package themes

import "github.com/charmbracelet/x/ansi"

// pick names a colour at all three depths, since the nearest of 16 to a soft colour is usually grey.
func pick(hex uint32, of256 ansi.IndexedColor, of16 ansi.BasicColor) shade {
	return shade{rgb(hex), of256, of16}
}

// tint is a background that 16 colours cannot give. There the screen falls back on reverse video.
func tint(hex uint32, of256 ansi.IndexedColor) shade { return shade{full: rgb(hex), of256: of256} }

// Dark is the theme for a dark background.
func Dark() Theme {
	return Theme{Name: "dark", shades: [roleCount]shade{
		Muted:    pick(0x8b949e, 246, ansi.BrightBlack),
		Border:   pick(0x565f6b, 240, ansi.BrightBlack),
		Accent:   pick(0xb794f6, 141, ansi.BrightMagenta),
		OK:       pick(0x56d364, 77, ansi.Green),
		Progress: pick(0x6cb6ff, 75, ansi.Cyan),
		Stuck:    pick(0xe8c547, 221, ansi.BrightYellow),
		Blocked:  pick(0xffa657, 215, ansi.Yellow),
		Failed:   pick(0xff7b72, 203, ansi.BrightRed),
		Command:  pick(0x76e3ea, 116, ansi.BrightCyan),
		Cursor:   tint(0x30363f, 237),
		Badge:    pick(0x0d1117, 233, ansi.Black),
	}}
}

// Light is the theme for a light background.
func Light() Theme {
	return Theme{Name: "light", shades: [roleCount]shade{
		Muted:    pick(0x59636e, 241, ansi.BrightBlack),
		Border:   pick(0x9aa4af, 248, ansi.BrightBlack),
		Accent:   pick(0x6f42c1, 91, ansi.Magenta),
		OK:       pick(0x116b29, 22, ansi.Green),
		Progress: pick(0x0559c2, 25, ansi.Blue),
		Stuck:    pick(0x7d5800, 94, ansi.Magenta),
		Blocked:  pick(0xa63f00, 130, ansi.Magenta),
		Failed:   pick(0xc01425, 124, ansi.Red),
		Command:  pick(0x0a636e, 23, ansi.Blue),
		Cursor:   tint(0xe2e7ee, 254),
		Badge:    pick(0xffffff, 231, ansi.BrightWhite),
	}}
}

// highContrast is for a dark background. It has no cursor colour, so the cursor is in reverse video.
func highContrast() Theme {
	return Theme{Name: "high-contrast", shades: [roleCount]shade{
		Text:     pick(0xffffff, 231, ansi.BrightWhite),
		Muted:    pick(0xd0d0d0, 252, ansi.White),
		Border:   pick(0xd0d0d0, 252, ansi.White),
		Accent:   pick(0xffafff, 219, ansi.BrightMagenta),
		OK:       pick(0x00ff5f, 47, ansi.BrightGreen),
		Progress: pick(0x00ffff, 51, ansi.BrightCyan),
		Stuck:    pick(0xffff00, 226, ansi.BrightYellow),
		Blocked:  pick(0xffd700, 220, ansi.BrightYellow),
		Failed:   pick(0xff8787, 210, ansi.BrightRed),
		Command:  pick(0x87ffff, 123, ansi.BrightCyan),
		Badge:    pick(0x000000, 16, ansi.Black),
	}}
}

// colourBlind is for a dark background. It sets blue against orange and yellow, never green against red.
func colourBlind() Theme {
	t := Dark()
	t.Name = "colour-blind"
	t.shades[Accent] = pick(0xd7afff, 183, ansi.BrightWhite)
	t.shades[OK] = pick(0x56b4e9, 74, ansi.BrightBlue)
	t.shades[Progress] = pick(0xd0d7de, 252, ansi.White)
	t.shades[Stuck] = pick(0xf0e442, 227, ansi.BrightYellow)
	t.shades[Blocked] = pick(0xf0e442, 227, ansi.BrightYellow)
	t.shades[Failed] = pick(0xff8533, 208, ansi.BrightRed)
	return t
}
