"""The CP-SAT engine, on OR-Tools' public `cp_model`.

OR-Tools is slow to import, and may be missing. So `encodings`, `census`, `parameters`, `search` and
`worker`, which need it, are imported only after `loading.load_ortools`.
"""
