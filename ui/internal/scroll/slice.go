package scroll

// Slice is a List of distinct items that are all at hand. The zero value is empty.
type Slice[T comparable] struct {
	items []T
	index map[T]int
}

// SliceOf takes over the items.
func SliceOf[T comparable](items []T) Slice[T] {
	index := make(map[T]int, len(items))
	for i, item := range items {
		index[item] = i
	}
	return Slice[T]{items, index}
}

// Has reports whether an item is listed.
func (s Slice[T]) Has(item T) bool {
	_, listed := s.index[item]
	return listed
}

// First is the first item.
func (s Slice[T]) First() T { return s.at(0) }

// Last is the last item.
func (s Slice[T]) Last() T { return s.at(len(s.items) - 1) }

// Next is the item after one that is listed.
func (s Slice[T]) Next(item T) T { return s.at(s.index[item] + 1) }

// Prev is the item before one that is listed.
func (s Slice[T]) Prev(item T) T { return s.at(s.index[item] - 1) }

func (s Slice[T]) at(i int) (item T) {
	if i < 0 || i >= len(s.items) {
		return item
	}
	return s.items[i]
}
