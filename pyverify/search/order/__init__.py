"""The methods behind the tactic for inequalities. Values at sample points steer them, and prove nothing."""
