package main

import (
	"fmt"
	"image"
	"image/draw"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/gomonobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Sizes in pixels: about twice what a README shows, to be sharp on a dense display.
const (
	cellWidth  = 15
	cellHeight = 32
	baseline   = 24
	fontSize   = cellWidth / 0.6 // Go Mono's letters are 0.6 em wide
	padding    = 24
)

type glyph struct {
	text            string
	bold, underline bool
}

// renderer turns frames into images.
type renderer struct {
	regular, bold font.Face
	masks         map[glyph]*image.Alpha
}

func newRenderer() (*renderer, error) {
	regular, err := loadFace(gomono.TTF)
	if err != nil {
		return nil, err
	}
	bold, err := loadFace(gomonobold.TTF)
	return &renderer{regular, bold, map[glyph]*image.Alpha{}}, err
}

func loadFace(ttf []byte) (font.Face, error) {
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: fontSize, DPI: 72})
}

func cellBounds(x, y int) image.Rectangle {
	return image.Rect(0, 0, cellWidth, cellHeight).Add(image.Pt(padding+x*cellWidth, padding+y*cellHeight))
}

func (r *renderer) render(f frame) (*image.RGBA, error) {
	img := image.NewRGBA(image.Rect(0, 0, len(f.rows[0])*cellWidth+2*padding, len(f.rows)*cellHeight+2*padding))
	draw.Draw(img, img.Rect, image.NewUniform(f.background), image.Point{}, draw.Src)
	for y, row := range f.rows {
		for x, c := range row {
			if err := r.drawCell(img, cellBounds(x, y), c); err != nil {
				return nil, fmt.Errorf("row %d, column %d: %w", y+1, x+1, err)
			}
		}
	}
	return img, nil
}

func (r *renderer) drawCell(img *image.RGBA, bounds image.Rectangle, c cell) error {
	g := glyph{text: c.text}
	for attribute := range strings.SplitSeq(c.attributes, ";") {
		switch attribute {
		case "":
		case "1":
			g.bold = true
		case "4":
			g.underline = true
		case "7":
			c.foreground, c.background = c.background, c.foreground
		default:
			return fmt.Errorf("cannot draw SGR %s; add it to render.go", attribute)
		}
	}
	if r.masks[g] == nil {
		mask, err := r.mask(g)
		if err != nil {
			return err
		}
		r.masks[g] = mask
	}
	draw.Draw(img, bounds, image.NewUniform(c.background), image.Point{}, draw.Src)
	draw.DrawMask(img, bounds, image.NewUniform(c.foreground), image.Point{}, r.masks[g], image.Point{}, draw.Over)
	return nil
}

func (r *renderer) mask(g glyph) (*image.Alpha, error) {
	mask := image.NewAlpha(image.Rect(0, 0, cellWidth, cellHeight))
	face := r.regular
	if g.bold {
		face = r.bold
	}
	if s := shapeOf(g.text); s != nil {
		s.fill(mask)
	} else if inFace(face, g.text) {
		(&font.Drawer{Dst: mask, Src: image.Opaque, Face: face, Dot: fixed.P(0, baseline)}).DrawString(g.text)
	} else {
		return nil, fmt.Errorf("cannot draw %q (%U); add it to shapes.go", g.text, []rune(g.text))
	}
	if g.underline {
		draw.Draw(mask, image.Rect(0, baseline+4, cellWidth, baseline+6), image.Opaque, image.Point{}, draw.Src)
	}
	// Sixteen levels look as smooth as 256, and let a whole screen's blends fit one palette.
	for i, coverage := range mask.Pix {
		mask.Pix[i] = uint8((int(coverage) + 8) / 17 * 17)
	}
	return mask, nil
}

func inFace(face font.Face, text string) bool {
	runes := []rune(text)
	if len(runes) != 1 {
		return false
	}
	_, found := face.GlyphAdvance(runes[0])
	return found
}
