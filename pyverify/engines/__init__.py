"""Each engine takes a claim and returns its evidence."""
