"""`prml-sym server`: a language server that gives the verdicts of `check` while the author types.

`protocol` speaks to the editor and loads no mathematics. `scheduler` keeps one `checker` process busy with
the newest text. The checker has the engines loaded and the cache in memory, and forks a worker for each
section that has changed, so that nothing a check allocates outlives it.
"""
