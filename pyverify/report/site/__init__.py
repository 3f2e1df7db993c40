"""A static site for checked proofs, which opens from disk. It needs the extra `site`."""
