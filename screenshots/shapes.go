package main

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// shape says whether a point is inked. Points are in pixels from the middle of the cell, with y downwards.
type shape func(x, y float64) bool

// shapeOf draws what Go Mono lacks, and what must reach the cell's edges to join up. It is nil for anything else.
func shapeOf(text string) shape {
	// Half a pixel aside, a 2-pixel upright in an odd-width cell falls on whole pixels.
	const far, mid, bend = cellHeight, -0.5, 6
	corner := func(towardsX, towardsY float64) shape {
		cx, cy := mid+towardsX*bend, towardsY*bend
		arc := func(x, y float64) bool {
			inQuadrant := (x-cx)*towardsX <= 0 && (y-cy)*towardsY <= 0
			return inQuadrant && math.Abs(math.Hypot(x-cx, y-cy)-bend) <= 1
		}
		return union(arc, stroke(2, cx, 0, towardsX*far, 0), stroke(2, mid, cy, mid, towardsY*far))
	}
	switch text {
	case "─":
		return stroke(2, -far, 0, far, 0)
	case "│":
		return stroke(2, mid, -far, mid, far)
	case "├":
		return union(shapeOf("│"), stroke(2, mid, 0, far, 0))
	case "└":
		return stroke(2, mid, -far, mid, 0, far, 0)
	case "╭":
		return corner(1, 1)
	case "╮":
		return corner(-1, 1)
	case "╰":
		return corner(1, -1)
	case "╯":
		return corner(-1, -1)
	case "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█":
		eighths := float64([]rune(text)[0] - '▁' + 1)
		return func(_, y float64) bool { return y >= cellHeight*(0.5-eighths/8) }
	case "▌":
		return func(x, _ float64) bool { return x < mid }
	case "░": // a quarter of every pixel
		return func(x, _ float64) bool { return x-math.Floor(x) < 0.25 }
	case "●":
		return func(x, y float64) bool { return math.Hypot(x, y+0.5) <= 6.8 }
	case "○":
		return func(x, y float64) bool { return math.Abs(math.Hypot(x, y+0.5)-5.8) <= 1 }
	case "▲":
		return triangle(0, -7.5, 7.5, 7, -7.5, 7)
	case "▸":
		return triangle(-4, -5.5, 5, 0, -4, 5.5)
	case "▾":
		return triangle(-5.5, -4, 5.5, -4, 0, 5)
	case "✓":
		return stroke(2.6, -5.5, 1, -2, 6, 5.5, -7)
	case "✗":
		return union(stroke(2.8, -5, -6.5, 5, 5.5), stroke(2.8, 5, -6.5, -5, 5.5))
	case "↳":
		return union(stroke(2, -4.5, -8, -4.5, 3, 5.5, 3), stroke(2, 1.5, -1, 5.5, 3, 1.5, 7))
	}
	return nil
}

// stroke is a line through the points x0, y0, x1, y1 and so on.
func stroke(width float64, points ...float64) shape {
	return func(x, y float64) bool {
		for p := points; len(p) >= 4; p = p[2:] {
			dx, dy := p[2]-p[0], p[3]-p[1]
			along := min(max(((x-p[0])*dx+(y-p[1])*dy)/(dx*dx+dy*dy), 0), 1)
			if math.Hypot(x-p[0]-along*dx, y-p[1]-along*dy) <= width/2 {
				return true
			}
		}
		return false
	}
}

// triangle takes its corners clockwise.
func triangle(ax, ay, bx, by, cx, cy float64) shape {
	return func(x, y float64) bool {
		inside := func(x0, y0, x1, y1 float64) bool { return (x1-x0)*(y-y0) >= (y1-y0)*(x-x0) }
		return inside(ax, ay, bx, by) && inside(bx, by, cx, cy) && inside(cx, cy, ax, ay)
	}
}

func union(parts ...shape) shape {
	return func(x, y float64) bool {
		return slices.ContainsFunc(parts, func(part shape) bool { return part(x, y) })
	}
}

// fill samples each pixel on a grid, for smooth edges.
func (s shape) fill(mask *image.Alpha) {
	const grid = 4
	for y := range cellHeight {
		for x := range cellWidth {
			inked := 0
			for i := range grid * grid {
				dx, dy := (float64(i%grid)+0.5)/grid, (float64(i/grid)+0.5)/grid
				if s(float64(x)+dx-cellWidth/2.0, float64(y)+dy-cellHeight/2.0) {
					inked++
				}
			}
			mask.SetAlpha(x, y, color.Alpha{uint8(inked * 0xff / (grid * grid))})
		}
	}
}
