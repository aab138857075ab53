package catalog

import (
	"fmt"

	"jtop/internal/yamlfile"
)

// loader adds the contents of one file to a catalogue.
type loader struct {
	catalog *Catalog
	// validator is nil for a built-in file. Validating parses every pattern, so a test does it and start-up does not.
	validator *validator
}

func (l loader) load(fileName string, yamlText []byte) error {
	if len(yamlText) > yamlfile.MaxSize {
		return fmt.Errorf("%s: larger than %d MiB; split it into several files", fileName, yamlfile.MaxSize>>20)
	}
	documents, err := yamlfile.Decode[fileSpec](fileName, yamlText)
	if err != nil {
		return err
	}
	for _, document := range documents {
		if err := l.document(document.Value, document.Place); err != nil {
			return err
		}
	}
	return nil
}

// document goes in the order of the file, because a term holds only below its definition.
func (l loader) document(file fileSpec, at yamlfile.Place) error {
	isBareList := true
	for name, section := range at.Fields() {
		isBareList = false
		var err error
		switch name {
		case "terms":
			err = l.terms(file.Terms, section)
		case "signatures":
			err = l.signatures(file.Signatures, section)
		case "causes":
			err = l.causes(file.Causes, section)
		default:
			err = section.Errorf("a merge key can stand only within a signature or a cause")
		}
		if err != nil {
			return err
		}
	}
	if isBareList {
		return l.signatures(file.Signatures, at)
	}
	return nil
}

func (l loader) terms(sources map[string]string, at yamlfile.Place) error {
	for name, place := range at.Fields() {
		if l.validator != nil {
			if err := l.validator.validateTerm(sources[name], place); err != nil {
				return err
			}
		}
		expanded, err := l.catalog.terms.expand(sources[name])
		if err != nil {
			return place.Errorf("%v", err)
		}
		l.catalog.terms[name] = expanded
	}
	return nil
}

func (l loader) signatures(specs []signatureSpec, at yamlfile.Place) error {
	for i := range specs {
		if err := l.signature(&specs[i], at.Item(i)); err != nil {
			return err
		}
	}
	return nil
}

func (l loader) signature(spec *signatureSpec, at yamlfile.Place) error {
	signature := l.catalog.Get(textOr(spec.Extends, ""))
	if spec.Extends != nil && signature == nil {
		return at.Field("extends").Errorf("no signature above has the id %q", *spec.Extends)
	}
	if l.validator != nil {
		if err := l.validator.validateSignature(spec, signature, at); err != nil {
			return err
		}
	}
	if signature == nil {
		signature = spec.build(l.catalog.terms)
		l.catalog.define(signature)
	}
	rules := spec.buildRules(signature, l.catalog.terms, at)
	for _, r := range rules {
		r.isBuiltin = l.validator == nil
	}
	l.catalog.rules = append(l.catalog.rules, rules...)
	if l.validator != nil {
		l.validator.examples = append(l.validator.examples, spec.examples(rules, at)...)
	}
	return nil
}

func (l loader) causes(specs []causeSpec, at yamlfile.Place) error {
	for i := range specs {
		if l.validator != nil {
			if err := l.validator.validateCause(&specs[i], at.Item(i)); err != nil {
				return err
			}
		}
		l.catalog.sentences = append(l.catalog.sentences, specs[i].build(l.catalog.terms))
	}
	return nil
}
