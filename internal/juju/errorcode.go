package juju

// ErrorCode gives Code to packages that do not import this one. The message of a block is the admin's own, so only
// the code tells what it is.
func (e *APIError) ErrorCode() string { return e.Code }
