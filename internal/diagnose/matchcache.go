package diagnose

import (
	"strings"

	"jtop/internal/diagnose/catalog"
	"jtop/model"
)

// maxCachedMatches bounds the cache. When it is full it starts again.
const maxCachedMatches = 1024

// matchCache remembers what the catalogue said, since the entities of a large model mostly say the same few things.
type matchCache struct {
	catalog *catalog.Catalog
	entries map[matchCacheKey]matchCacheEntry
}

type matchCacheKey struct {
	kind                                     model.Kind
	status, message, evidence, app, fallback string
	overdue                                  bool
	facts                                    catalog.Facts
}

type matchCacheEntry struct {
	match   catalog.Match
	known   bool
	perApp  bool
	problem problemID
}

func newMatchCache(c *catalog.Catalog) *matchCache {
	return &matchCache{catalog: c, entries: map[matchCacheKey]matchCacheEntry{}}
}

// lookUp matches a subject. fallback, if not empty, is the id of the signature to use when none matches.
func (c *matchCache) lookUp(s catalog.Subject, app, fallback string) matchCacheEntry {
	key := matchCacheKey{s.Kind, s.Status, s.Message, strings.Join(s.Evidence, "\n"), app, fallback, s.Overdue, s.Facts}
	entry, cached := c.entries[key]
	if cached {
		return entry
	}
	entry.match, entry.known = c.catalog.Match(s)
	if !entry.known && fallback != "" {
		entry.match = c.catalog.Fallback(fallback, s.Message)
	}
	if entry.match.Signature != nil {
		entry.problem = problemID{entry.match.Signature.ID, entry.match.GroupKey(app)}
		entry.perApp = app != "" && strings.HasPrefix(entry.problem.group, app)
	}
	if len(c.entries) == maxCachedMatches {
		clear(c.entries)
	}
	c.entries[key] = entry
	return entry
}
