"""LaTeX, to the same syntax tree as text.

For callers: `reader.read_claim("$...$", macros=...)` reads a formula, `macros.collect_macros` finds a source's macros,
and `displays.chains` splits a display into its members and relations.

A formula goes through `tokens`, `macros` and `layout` to `grammar`, which leaves `names`, `functions`, `brackets` and
`operators` their parts. `reach` settles how far each operator extends, and `forks` keeps the other readings.
"""
