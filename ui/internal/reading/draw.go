package reading

import (
	"jtop/themes"
	"jtop/ui/internal/paint"
)

// Warning goes above what was read, once there is a doubt of it.
func Warning(c paint.Canvas, doubt string) []paint.Line {
	lead := paint.Line{paint.Gap(1), paint.Stuck.Of(themes.GlyphWarning + " ")}
	return paint.Clipped(c.Paragraph(lead, paint.Stuck.Of("This may have changed since: "+doubt), c.Width-1), 2)
}

// Failure stands in for what has never been read.
func Failure(c paint.Canvas, why string) []paint.Line {
	lead := paint.Line{paint.Gap(1), paint.Failed.Of(themes.GlyphFailed + " ")}
	return c.Paragraph(lead, paint.Plain.Of("Not read: "+why), c.Width-1)
}

// Dim greys, in place, the lines under a Warning.
func Dim(lines []paint.Line) {
	for i, line := range lines {
		lines[i] = line.Dimmed()
	}
}
