"""Gibbs-type priors: laws of partitions that weigh each block by its size, and the whole by the number of blocks."""
