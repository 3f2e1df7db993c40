"""The Indian buffet process: a law of binary matrices with ever more columns."""
