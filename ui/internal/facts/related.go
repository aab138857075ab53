package facts

import "jtop/model"

// RelatedKey is the key of the application or SAAS at a relation's end. It is zero if that is not in the model, as the
// consumer of an offer is not.
func (m *Model) RelatedKey(name string) model.Key {
	for _, kind := range [...]model.Kind{model.Application, model.SAAS} {
		if key := (model.Key{Kind: kind, ID: name}); m.Entity(key) != nil {
			return key
		}
	}
	return model.Key{}
}
