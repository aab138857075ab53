package main

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"maps"
	"slices"
	"time"
)

// encodePNG saves the last frame.
func encodePNG(film []frame) ([]byte, error) {
	r, err := newRenderer()
	if err != nil {
		return nil, err
	}
	img, err := r.render(film[len(film)-1])
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, paletted(img))
	return file.Bytes(), err
}

// encodeGIF saves the frames at the pace at which they were drawn, each as its difference from the one before.
func encodeGIF(film []frame) ([]byte, error) {
	const (
		tick      = 10 * time.Millisecond // GIF's unit of delay
		shortest  = 5                     // browsers stretch much shorter delays
		lastDelay = 200
	)
	r, err := newRenderer()
	if err != nil {
		return nil, err
	}
	var animation gif.GIF
	var shown *image.RGBA
	for i, f := range film {
		delay := lastDelay
		if i+1 < len(film) {
			delay = int(film[i+1].at.Sub(f.at) / tick)
		}
		if delay < shortest {
			continue
		}
		img, err := r.render(f)
		if err != nil {
			return nil, err
		}
		animation.Image = append(animation.Image, paletted(difference(shown, img)))
		animation.Delay = append(animation.Delay, delay)
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
		shown = img
	}
	var file bytes.Buffer
	err = gif.EncodeAll(&file, &animation)
	return file.Bytes(), err
}

// difference is after, made transparent where it equals before and cropped to the rest.
func difference(before, after *image.RGBA) *image.RGBA {
	if before == nil {
		return after
	}
	patch, changed := image.NewRGBA(after.Rect), image.Rectangle{}
	for y := range after.Rect.Dy() {
		for x := range after.Rect.Dx() {
			if c := after.RGBAAt(x, y); c != before.RGBAAt(x, y) {
				patch.SetRGBA(x, y, c)
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if changed.Empty() {
		changed = image.Rect(0, 0, 1, 1)
	}
	return patch.SubImage(changed).(*image.RGBA)
}

// paletted keeps the 256 commonest colours exactly.
// Any others are rare blends on a letter's edge, and take the nearest.
func paletted(img *image.RGBA) *image.Paletted {
	uses := map[color.RGBA]int{}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			uses[img.RGBAAt(x, y)]++
		}
	}
	colours := slices.SortedFunc(maps.Keys(uses), func(a, b color.RGBA) int {
		return cmp.Or(uses[b]-uses[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	out := image.NewPaletted(img.Rect, nil)
	index := map[color.RGBA]uint8{}
	for _, c := range colours {
		if len(out.Palette) < 256 {
			out.Palette = append(out.Palette, c)
		}
		index[c] = uint8(out.Palette.Index(c))
	}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			out.SetColorIndex(x, y, index[img.RGBAAt(x, y)])
		}
	}
	return out
}
