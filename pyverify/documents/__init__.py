"""Checking the displayed formulas of a LaTeX or Markdown document, link by link. Nothing in a document is ever run.

`files` reads the pieces that `latex` and `markdown` find, and `links` turns them into links under the `comments`.
`checking` gives each link a verdict: a claimed one by the usual engines, any other by the `survey`.
"""
