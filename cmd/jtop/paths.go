package main

import (
	"context"
	"errors"
	"io"
	"os"
	"time"

	"jtop/internal/archive"
	"jtop/internal/bundle"
	"jtop/watch"
)

// openedPaths is what the user's paths hold: a bundle, which has been read, or else one plain file, which has not.
type openedPaths struct {
	bundle *bundle.Bundle
	file   watch.File
	close  func()
}

// openPaths takes several paths, a folder or an archive for a bundle. "-" is standard input.
func (a *app) openPaths(ctx context.Context, names []string, progress *archive.Progress) (openedPaths, error) {
	inputs := make([]archive.Input, len(names))
	for i, name := range names {
		inputs[i].Path = name
		if name == "-" {
			inputs[i] = archive.Input{Path: inputName(name), Reader: a.stdin}
		}
	}
	if len(names) == 1 && !archive.IsArchiveName(names[0]) {
		file, done, err := a.open(names[0])
		if err != nil {
			return openedPaths{}, err
		}
		rest, isBundle := sniff(file.Reader)
		if !isBundle {
			file.Reader = rest
			return openedPaths{file: file, close: done}, nil
		}
		defer done()
		if rest != file.Reader {
			inputs[0].Reader = rest
		}
	}
	read, err := bundle.Read(ctx, inputs, bundle.Options{Catalog: a.diagnose.Catalog, Progress: progress})
	return openedPaths{bundle: read, close: func() {}}, err
}

// sniff reports whether an input is a folder or an archive. rest has all of it, and is r itself unless that is a pipe.
func sniff(r io.Reader) (rest io.Reader, isBundle bool) {
	info := stat(r)
	if info != nil && info.IsDir() {
		return r, true
	}
	if file, isFile := r.(*os.File); isFile && info != nil && info.Mode().IsRegular() {
		if at, err := file.Seek(0, io.SeekCurrent); err == nil {
			_, isBundle = archive.Sniff(io.NewSectionReader(file, at, info.Size()))
			return r, isBundle
		}
	}
	return archive.Sniff(r)
}

// savedData is what --from names: a bundle with the models that -m leaves of it, or else a session on a plain file.
type savedData struct {
	bundle  *bundle.Bundle
	models  []*bundle.Model
	session *watch.Session
}

func (a *app) openFrom(ctx context.Context) (savedData, error) {
	return withProgressBar(ctx, a, func(progress *archive.Progress) (savedData, error) {
		opened, err := a.openPaths(ctx, []string{a.from}, progress)
		if err != nil {
			return savedData{}, err
		}
		defer opened.close()
		if opened.bundle != nil {
			return a.chooseModels(opened.bundle)
		}
		if a.model != "" {
			return savedData{}, errors.New("--from cannot be used with --model, unless it names a folder or an archive")
		}
		session, err := watch.OpenSaved(opened.file, time.Time(a.asOf))
		return savedData{session: session}, err
	})
}

func (a *app) chooseModels(b *bundle.Bundle) (savedData, error) {
	if a.model == "" {
		return savedData{bundle: b, models: b.Models}, nil
	}
	chosen, err := b.Find(a.model)
	return savedData{bundle: b, models: []*bundle.Model{chosen}}, err
}
