"""The bundled results, one to a file."""
