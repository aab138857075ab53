package browser

import "jtop/ui/internal/view"

// Current is the view that is shown.
func (b *Browser) Current() view.View { return b.view() }
