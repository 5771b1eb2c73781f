"""Results as people read them.

A result's plain data becomes a `model.View`, in the module named for its question. `text`,
`terminal`, `html` and `plot` each draw any view, so all media show the same figures.
"""
