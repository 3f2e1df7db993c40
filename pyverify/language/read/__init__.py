"""Text and stock sympy, through one syntax tree, to terms."""
