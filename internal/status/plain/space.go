package plain

// Indent counts the spaces and tabs that text starts with.
func Indent[T string | []byte](text T) int {
	n := 0
	for n < len(text) && (text[n] == ' ' || text[n] == '\t') {
		n++
	}
	return n
}

// TrimEnd takes white space and control characters off the end of a line.
func TrimEnd(line []byte) []byte {
	for len(line) > 0 && line[len(line)-1] <= ' ' {
		line = line[:len(line)-1]
	}
	return line
}
