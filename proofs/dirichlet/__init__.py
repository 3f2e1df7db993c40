"""The Dirichlet process and its representations."""
