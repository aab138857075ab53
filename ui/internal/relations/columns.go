package relations

import (
	"jtop/ui/internal/look"
	"jtop/ui/internal/paint"
)

// columns holds the width of each column but the status, which gets what remains. One of width 0 is left out.
type columns struct {
	role, endpoint, other, iface int
	// otherEndpoint is set if there is room for the endpoint at the other end.
	otherEndpoint bool
}

// lengths has the most characters that each column has had to hold. They never shrink, so the columns stay still.
type lengths struct{ role, endpoint, otherApp, other, iface int }

func (l *lengths) fit(rows []row) {
	for _, r := range rows {
		l.role = max(l.role, len(roleWord(r.role)))
		l.endpoint = max(l.endpoint, len(r.endpoint))
		l.otherApp = max(l.otherApp, len(r.other.App))
		l.other = max(l.other, len(r.other.String()))
		l.iface = max(l.iface, len(r.iface))
	}
}

const indent, markWidth = 2, 2

func fitColumns(longest lengths, width int) columns {
	const leastStatus, roomyStatus, leastName = 15, 36, 10
	cols := columns{role: longest.role, endpoint: max(longest.endpoint, len("ENDPOINT"))}
	cols.other = markWidth + max(longest.other, len("OTHER END"))
	if longest.iface > 0 && width >= 72 {
		cols.iface = max(longest.iface, len("INTERFACE"))
	}
	if width < 56 {
		cols.role = 0
	}
	cols.otherEndpoint = cols.width()+roomyStatus <= width
	if cols.otherEndpoint {
		return cols
	}
	cols.other = markWidth + max(longest.otherApp, len("OTHER END"))
	for cols.width()+max(leastStatus, width/5-2) > width {
		widest := &cols.iface
		if cols.endpoint > *widest {
			widest = &cols.endpoint
		}
		if cols.other-2*markWidth > *widest { // it is the last to be cut
			widest = &cols.other
		}
		if *widest <= leastName {
			break
		}
		*widest--
	}
	return cols
}

func (cols columns) width() int {
	width := look.GutterWidth + indent
	for _, each := range []int{cols.role, cols.endpoint, cols.other, cols.iface} {
		if each > 0 {
			width += each + 1
		}
	}
	return width
}

func (cols columns) line(c paint.Canvas, role, endpoint, mark, other, iface paint.Span) paint.Line {
	line := paint.Line{paint.Gap(indent)}
	add := func(width int, cell paint.Span) {
		if width > 0 {
			line = append(line, c.Fit(paint.Line{cell.Style.Of(c.Shorten(cell.Text, width))}, width+1)...)
		}
	}
	add(cols.role, role)
	add(cols.endpoint, endpoint)
	line = append(line, mark)
	add(cols.other-markWidth, other)
	add(cols.iface, iface)
	return line
}
