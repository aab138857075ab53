package sim

import "sync/atomic"

type callHooks struct{ before, after callHook }

type callHook struct{ set atomic.Pointer[func(Call)] }

func (h *callHook) run(call Call) {
	if hook := h.set.Load(); hook != nil && *hook != nil {
		(*hook)(call)
	}
}

// BeforeCall sets a function that runs as each API call arrives, ahead of any fault. It may change the model, or
// Inject a fault that then strikes that very call. Calls run side by side, pings and the watcher's too. Nil ends it.
func (c *Controller) BeforeCall(hook func(Call)) { c.hooks.before.set.Store(&hook) }

// AfterCall is BeforeCall for the moment when a call has been carried out and its reply is not yet sent.
func (c *Controller) AfterCall(hook func(Call)) { c.hooks.after.set.Store(&hook) }
