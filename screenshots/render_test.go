package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
)

func shown(output string) frame {
	screen := vt.NewEmulator(40, 3)
	_, _ = screen.WriteString(output)
	return capture(screen)
}

func rendered(t *testing.T, output string) *image.RGBA {
	t.Helper()
	r, err := newRenderer()
	if err != nil {
		t.Fatal(err)
	}
	img, err := r.render(shown(output))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestEveryGlyphAndAttributeLooksDifferent(t *testing.T) {
	outputs := strings.Split(" a●○✓✗▲▸▾↳≥×·…→▌█░─│├└╭╮╰╯", "")
	seen := map[string]string{}
	for _, output := range append(outputs, "\x1b[1ma", "\x1b[4ma", "\x1b[7ma", "\x1b[31ma", "\x1b[41ma") {
		pixels := string(rendered(t, output).Pix)
		if other, found := seen[pixels]; found {
			t.Errorf("%q looks like %q", output, other)
		}
		seen[pixels] = output
	}
}

func TestABoxHasNoGaps(t *testing.T) {
	img := rendered(t, "╭─╮\r\n│ │\r\n╰─╯")
	middle := func(x, y int) image.Point { return cellBounds(x, y).Min.Add(image.Pt(cellWidth/2, cellHeight/2)) }
	background, flooded := img.RGBAAt(0, 0), color.RGBA{1, 2, 3, 4}
	for todo := []image.Point{{}}; len(todo) > 0; todo = todo[1:] {
		if p := todo[0]; img.RGBAAt(p.X, p.Y) == background {
			img.SetRGBA(p.X, p.Y, flooded)
			todo = append(todo, image.Pt(p.X+1, p.Y), image.Pt(p.X-1, p.Y), image.Pt(p.X, p.Y+1), image.Pt(p.X, p.Y-1))
		}
	}
	in, out := middle(1, 1), middle(4, 1)
	if img.RGBAAt(in.X, in.Y) != background || img.RGBAAt(out.X, out.Y) != flooded {
		t.Error("a flood from outside should fill all but the inside of the box")
	}
}

func TestWhatCannotBeDrawnIsAnError(t *testing.T) {
	for output, want := range map[string]string{"a日": "U+65E5", "⏱": "U+23F1", "\x1b[9mx": "SGR 9"} {
		if _, err := encodePNG([]frame{shown(output)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want an error naming %s", output, err, want)
		}
	}
}

func TestAnAnimationPlaysBackWhatWasDrawn(t *testing.T) {
	outputs := []string{"\x1b[31m✗ failed", "\x1b[31m✗ failed", "○ retrying", "\x1b[32m● ok"}
	var film []frame
	for i, output := range outputs {
		film = append(film, shown(output))
		film[i].at = time.Unix(int64(i*i), 0)
	}
	file, err := encodeGIF(film)
	if err != nil {
		t.Fatal(err)
	}
	animation, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if want := []int{100, 300, 500, 200}; !slices.Equal(animation.Delay, want) {
		t.Fatalf("delays %v, want %v", animation.Delay, want)
	}
	canvas := image.NewRGBA(animation.Image[0].Rect)
	for i, patch := range animation.Image {
		draw.Draw(canvas, patch.Rect, patch, patch.Rect.Min, draw.Over)
		if !bytes.Equal(canvas.Pix, rendered(t, outputs[i]).Pix) {
			t.Errorf("frame %d is not %q", i, outputs[i])
		}
	}
}

func TestCommittedPicturesAreSmallAndWhole(t *testing.T) {
	for _, p := range pictures() {
		file, err := os.ReadFile(p.name)
		if err != nil {
			t.Fatalf("%v; run make screenshots", err)
		}
		decode := png.Decode
		if p.animated() {
			decode = gif.Decode
		}
		img, err := decode(bytes.NewReader(file))
		if err != nil {
			t.Fatalf("%s: %v", p.name, err)
		}
		if len(file) >= p.sizeLimit() {
			t.Errorf("%s has %d bytes, and the limit is %d", p.name, len(file), p.sizeLimit())
		}
		if got, want := img.Bounds().Dy(), p.rows*cellHeight+2*padding; got != want {
			t.Errorf("%s is %d pixels high, want %d; run make screenshots", p.name, got, want)
		}
	}
}
