package scroll

// Reveal scrolls as little as it must to show the lines from start up to end. If not all fit, it shows the first.
func (p *Pager) Reveal(start, end int) {
	p.offset = min(max(p.offset, end-p.height), start)
	p.Move(0)
}
