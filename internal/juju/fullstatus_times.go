package juju

// UnreadableTimes counts the times, of the controller and of its machines and units, that are not times.
func (s *FullStatus) UnreadableTimes() int {
	count := countUnreadable(s.ControllerTimestamp) + unreadableMachineTimes(s.Machines)
	for _, app := range s.Applications {
		count += countUnreadable(app.Status.Since) + unreadableUnitTimes(app.Units)
	}
	return count
}

func unreadableMachineTimes(machines map[string]*Machine) (count int) {
	for _, m := range machines {
		count += countUnreadable(m.Agent.Since, m.Instance.Since) + unreadableMachineTimes(m.Containers)
	}
	return count
}

func unreadableUnitTimes(units map[string]*Unit) (count int) {
	for _, u := range units {
		count += countUnreadable(u.Agent.Since, u.Workload.Since) + unreadableUnitTimes(u.Subordinates)
	}
	return count
}

func countUnreadable(times ...Time) (count int) {
	for _, t := range times {
		if t.Unreadable {
			count++
		}
	}
	return count
}
