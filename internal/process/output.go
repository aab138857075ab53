// Package process runs other programs apart from the terminal, with a bound on what is kept of their output.
package process

// Output keeps the start of what is written to it, and drops what it has no room for.
type Output struct {
	Limit int
	Data  []byte
}

func (o *Output) Write(p []byte) (int, error) {
	room := o.Limit - len(o.Data)
	o.Data = append(o.Data, p[:min(len(p), room)]...)
	return len(p), nil
}
