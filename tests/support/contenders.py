from kakuro_cp.cpsat.encoding import ENCODINGS
from kakuro_cp.solving.engines import SEARCHES

CONTENDERS = [{"engine": "cpsat", "encoding": name} for name in ENCODINGS]
CONTENDERS += [{"engine": "dfs", "search": name} for name in SEARCHES]
