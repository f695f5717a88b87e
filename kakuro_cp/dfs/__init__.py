"""The native depth-first search (DFS).

`classic` is the usual method of programming contests, with a fixed order of cells. `adaptive` is
the default, and joins the propagation of `board` to the branching of `search`.

The modules that have a `.pxd` file are the core. Cython compiles them at install, taking the C
types from that file. Without a C compiler they run as the plain Python that they are.
"""

from kakuro_cp.dfs.adaptive import PIECES, Adaptive, shared_tables
from kakuro_cp.dfs.arena import COMPILED
from kakuro_cp.dfs.fixed_order import FixedOrder

__all__ = ["COMPILED", "PIECES", "Adaptive", "FixedOrder", "shared_tables"]
