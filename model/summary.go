package model

// Summary is one model in a list of models.
type Summary struct {
	Controller, Owner, Name string
	Type, Cloud             string
	// Status is empty, and the counts mean nothing, until the controller has answered.
	Status          string
	Machines, Units int
	// Trouble is the error that kept the controller from being asked, if any.
	Trouble string
}

// FullName is the model as the juju command's -m takes it.
func (s Summary) FullName() string {
	return (&Meta{Controller: s.Controller, Owner: s.Owner, Name: s.Name}).FullName()
}
