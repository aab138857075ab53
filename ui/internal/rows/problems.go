package rows

import (
	"slices"

	"jtop/internal/diagnose"
	"jtop/model"
	"jtop/ui/internal/query"
)

// problemRows keeps the tree of the Problems view. An update places each changed entity, and then calls finish.
type problemRows struct {
	tree   *Tree
	engine *diagnose.Engine
	// relations holds the problems of each application's relations, as they are listed.
	relations map[model.Key][]*diagnose.Problem
	// touched holds the problems that this update may have changed, each with the severity that it had before.
	touched map[*diagnose.Problem]diagnose.Severity
	serial  int
}

func newProblemRows(engine *diagnose.Engine) *problemRows {
	pr := &problemRows{engine: engine, relations: map[model.Key][]*diagnose.Problem{}}
	pr.tree = newTree(func(id ID) (ID, summary) { return ID{}, pr.summarise(id.Problem) })
	pr.tree.folds.all = true
	return pr
}

func (pr *problemRows) touch(p *diagnose.Problem) {
	if _, seen := pr.touched[p]; seen || p == nil {
		return
	}
	if pr.touched == nil {
		pr.touched = map[*diagnose.Problem]diagnose.Severity{}
	}
	pr.touched[p] = 0
	if r := pr.tree.Get(ID{Problem: p}); r != nil {
		pr.touched[p] = r.rank.severity
	}
}

// place lists an entity under each problem that it is in, and under no other.
func (pr *problemRows) place(key model.Key, verdict diagnose.Verdict, s summary) {
	id := ID{Key: key}
	if r := pr.tree.Get(id); r != nil {
		pr.touch(r.parent.Problem)
	}
	pr.touch(verdict.Problem)
	pr.placeRelations(key, s)
	s.follows = !verdict.Follows.IsZero()
	listed := verdict.Problem != nil && !slices.Contains(pr.relations[key], verdict.Problem)
	pr.tree.set(id, ID{Problem: verdict.Problem}, s, listed)
}

func (pr *problemRows) placeRelations(key model.Key, s summary) {
	down := pr.engine.RelationProblems(key)
	s.troubled = true
	for _, p := range slices.Concat(pr.relations[key], down) {
		pr.touch(p)
		pr.tree.set(ID{Key: key, In: p}, ID{Problem: p}, s, slices.Contains(down, p))
	}
	if len(down) == 0 {
		delete(pr.relations, key)
	} else {
		pr.relations[key] = down
	}
}

// finish brings the touched problems' own rows up to date. It returns the worst that has begun or grown more severe.
func (pr *problemRows) finish() (news *diagnose.Problem) {
	for p, was := range pr.touched {
		if p.Len() == 0 {
			pr.tree.remove(ID{Problem: p})
			continue
		}
		pr.tree.put(ID{Problem: p}, ID{}, pr.summarise(p))
		if p.Severity() > was && pr.outranks(p, news) {
			news = p
		}
	}
	pr.touched = nil
	return news
}

// outranks reports whether p comes before other, which may be nil.
func (pr *problemRows) outranks(p, other *diagnose.Problem) bool {
	return other == nil || compare(pr.tree.Get(ID{Problem: p}), pr.tree.Get(ID{Problem: other})) < 0
}

func (pr *problemRows) summarise(p *diagnose.Problem) summary {
	pr.serial++
	rank := &problemRank{p.Severity(), p.Len(), p.First(), pr.serial}
	if r := pr.tree.Get(ID{Problem: p}); r != nil {
		rank.serial = r.rank.serial
		if *rank == *r.rank {
			rank = r.rank // so that the row is not moved
		}
	}
	s := summary{name: p.Signature(), text: p.Severity().String(), troubled: true, rank: rank}
	if signature := pr.engine.Catalog.Get(p.Signature()); signature != nil {
		s.text += " " + query.Fold(signature.Title)
	}
	return s
}
