package rows

import (
	"cmp"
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
	chains    chains
	// touched holds the problems that this update may have changed, each with the severity that it had before.
	touched map[*diagnose.Problem]diagnose.Severity
	serial  int
}

func newProblemRows(engine *diagnose.Engine) *problemRows {
	pr := &problemRows{engine: engine, relations: map[model.Key][]*diagnose.Problem{}}
	pr.tree = newTree(pr.implies)
	pr.tree.folds.rule = FoldAll
	pr.chains = newChains(pr.tree)
	return pr
}

func (pr *problemRows) implies(id ID) (parent ID, s summary) {
	if id.InChain {
		s = named(id.Key.ID)
		s.group = chainStart
		return ID{Problem: id.In}, s
	}
	return ID{}, pr.summarise(id.Problem)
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
	var wasUnder ID
	if r := pr.tree.Get(id); r != nil {
		wasUnder = r.parent.ID
		pr.touch(cmp.Or(r.parent.Problem, r.parent.In))
	}
	pr.touch(verdict.Problem)
	pr.placeRelations(key, s)
	if !verdict.Follows.IsZero() {
		s.group = follower
	}
	listed := verdict.Problem != nil && !slices.Contains(pr.relations[key], verdict.Problem)
	parent := pr.parentOf(key, verdict)
	pr.tree.set(id, parent, s, listed)
	if key.Kind == model.Unit && parent != wasUnder && (parent.InChain || wasUnder.InChain) {
		pr.moveFollowers(key)
	}
}

// moveFollowers takes a unit's pod and storage with it into or out of a chain, which need not change their verdicts.
func (pr *problemRows) moveFollowers(unit model.Key) {
	for _, key := range pr.engine.Children(unit) {
		if r := pr.tree.Get(ID{Key: key}); r != nil && key.Kind != model.Unit {
			pr.place(key, pr.engine.Verdict(key), r.summary)
		}
	}
}

// parentOf is the row of an entity's problem or, in a cascade, that of its application.
func (pr *problemRows) parentOf(key model.Key, verdict diagnose.Verdict) ID {
	link := verdict.Link
	if key.Kind != model.Unit && !verdict.Follows.IsZero() { // a pod or storage goes with its unit
		link = pr.engine.Verdict(pr.engine.Entity(key).Parent).Link
	}
	if link.From == "" {
		return ID{Problem: verdict.Problem}
	}
	return ChainID(verdict.Problem, link.From)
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
			pr.chains.place(p, nil)
			pr.tree.remove(ID{Problem: p})
			continue
		}
		pr.tree.put(ID{Problem: p}, ID{}, pr.summarise(p))
		pr.chains.place(p, p.Links())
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
	rank := &problemRank{p.Rank(), p.Severity(), pr.serial}
	if r := pr.tree.Get(ID{Problem: p}); r != nil {
		rank.serial = r.rank.serial
		if *rank == *r.rank {
			rank = r.rank // so that the row is not moved
		}
	}
	text := p.Severity().String() + " " + pr.engine.ProblemAdvice(p).Title
	if exception, _ := p.Exception(); exception != nil {
		text += " " + exception.Type + " " + exception.Message
	}
	return summary{item: query.Item{Name: p.Signature(), Text: query.Fold(text)}, troubled: true, rank: rank}
}
