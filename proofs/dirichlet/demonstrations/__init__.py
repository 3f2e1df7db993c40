"""A demonstration for the site, in a module named after the result that it shows."""
