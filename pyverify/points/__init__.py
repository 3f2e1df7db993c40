"""Planning, enumerating, drawing and shrinking the points that meet a claim's hypotheses."""
