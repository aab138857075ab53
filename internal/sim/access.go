package sim

// Access is the user's level of access to models.
type Access string

// The levels, lowest first.
const (
	NoAccess Access = "none"
	Read     Access = "read"
	Write    Access = "write"
	Admin    Access = "admin"
)

// Maintenance is what an upgrade in progress does to new logins.
type Maintenance int

// A restricted connection stays so until it is made again.
const (
	NoMaintenance  Maintenance = iota
	RefuseLogins               // "login failed - maintenance in progress"
	RestrictLogins             // only FullStatus and Ping work
)

// SetAccess changes the user's access, on open connections too.
func (c *Controller) SetAccess(access Access) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.access = access
}

func (c *Controller) userAccess() Access {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.access
}

// SetMaintenance starts or ends an upgrade.
func (c *Controller) SetMaintenance(m Maintenance) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.maintenance = m
}

// BlockChanges refuses actions, as "juju disable-command all" does.
func (c *Controller) BlockChanges(blocked bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.blocked = blocked
}

// BlockRemovals refuses only removals, as "juju disable-command remove-object" does.
func (c *Controller) BlockRemovals(blocked bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.removalsBlocked = blocked
}

func (c *Controller) checkRemove() error {
	if err := c.checkWrite(); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.removalsBlocked {
		return operationBlocked()
	}
	return nil
}

func operationBlocked() *rpcError {
	return failure("operation is blocked", "the operation has been blocked")
}

func (c *Controller) checkWrite() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.access != Write && c.access != Admin:
		return permissionDenied()
	case c.blocked:
		return operationBlocked()
	}
	return nil
}
