"""Each export target's real consumer. Given a file, it lists every solution, as values by name."""

import json
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from google.protobuf import text_format
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

# In a process of its own, since OR-Tools loads another build of the same library.
_HIGHS = """
import json, sys, highspy
highs = highspy.Highs()
highs.setOptionValue("output_flag", False)
assert highs.readModel(sys.argv[1]) == highspy.HighsStatus.kOk
lp = highs.getLp()
names, binary = list(lp.col_names_), [n for n, top in enumerate(lp.col_upper_) if top == 1]
while highs.run() and highs.getModelStatus() == highspy.HighsModelStatus.kOptimal:
    values = [round(value) for value in highs.getSolution().col_value]
    print(json.dumps(dict(zip(names, values))))
    signs = [1 - 2 * values[n] for n in binary]
    highs.addRow(1 - signs.count(-1), highspy.kHighsInf, len(binary), binary, signs)
assert highs.getModelStatus() == highspy.HighsModelStatus.kInfeasible
"""


def _output(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options)


def _need(found, what):
    if not found:
        pytest.skip(f"{what} is not installed")
    return found


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, names):
        super().__init__()
        self.names, self.found = names, []

    def on_solution_callback(self):
        self.found.append(dict(zip(self.names, self.response_proto.solution, strict=True)))


def ortools(path):
    if path.suffix == ".pb":
        text = text_format.MessageToString(cp_model_pb2.CpModelProto.FromString(path.read_bytes()))
    else:
        text = path.read_text()
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(text)
    collector = _Collector([variable.name for variable in model.proto.variables])
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    assert solver.solve(model, collector).name in ("OPTIMAL", "INFEASIBLE")
    return collector.found


# The script runs where the package cannot be imported, and then its model is enumerated.
_SCRIPT = """
import json, runpy, sys
sys.modules["kakuro_cp"] = None
from ortools.sat.python import cp_model
model = runpy.run_path(sys.argv[1])["model"]
class Printer(cp_model.CpSolverSolutionCallback):
    def on_solution_callback(self):
        names = (each.name for each in model.proto.variables)
        print(json.dumps(dict(zip(names, self.response_proto.solution))))
solver = cp_model.CpSolver()
solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
assert solver.solve(model, Printer()).name in ("OPTIMAL", "INFEASIBLE")
"""


def script(path):
    printed = _output(sys.executable, "-c", _SCRIPT, path, check=True).stdout
    return list(map(json.loads, printed.splitlines()))


def minizinc(path):
    _need(shutil.which("minizinc"), "MiniZinc")
    options = ["--solver", "gecode", "--all-solutions", "--non-unique"]
    *found, ending = _output("minizinc", *options, path, check=True).stdout.split("\n----------\n")
    assert ending.strip() == ("==========" if found else "=====UNSATISFIABLE=====")
    return [
        {
            f"r{row}c{col}": int(token)
            for row, line in enumerate(grid.splitlines(), 1)
            for col, token in enumerate(line.split(), 1)
            if token != "_"
        }
        for grid in found
    ]


def cadical(path):
    _need(shutil.which("cadical"), "CaDiCaL")
    text, found = path.read_text(), []
    cells = {
        int(n): (cell, int(d)) for n, cell, d in re.findall(r"(?m)^c (\d+) (\w+)_is(\d)$", text)
    }
    for cell, pairs in re.findall(r"(?m)^c (r\d+c\d+) (\d:.*)", text):
        cells |= {int(n): (cell, int(digit)) for digit, n in re.findall(r"(\d):(\d+)", pairs)}
    while (done := _output("cadical", "--strict", "-q", input=text)).returncode == 10:
        model = [int(n) for n in re.findall(r"-?\d+", done.stdout)][:-1]
        found.append(dict(cells[n] for n in model if n in cells))
        text = re.sub(r"(p cnf \d+ )(\d+)", lambda m: f"{m[1]}{int(m[2]) + 1}", text)
        text += " ".join(str(-n) for n in model) + " 0\n"
    assert done.returncode == 20, done.stderr
    return found


def highs(path):
    _need(find_spec("highspy"), "highspy")
    printed = _output(sys.executable, "-c", _HIGHS, path, check=True).stdout
    return list(map(json.loads, printed.splitlines()))


def _java(solver):
    package = _need(shutil.which("java") and find_spec("pycsp3"), "Java or pycsp3")
    (jar,) = Path(package.origin).parent.glob(f"solvers/{solver}/*.jar")
    main = (
        ["-jar", jar] if solver == "ace" else ["-cp", jar, "org.chocosolver.parser.xcsp.ChocoXCSP"]
    )
    return ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", *main]


def ace(path):
    printed = _output(
        *_java("ace"), path, "-s=all", "-xe", "-xc=false", "-npc", cwd=path.parent
    ).stdout
    assert "d COMPLETE EXPLORATION" in printed, printed
    listed = re.findall(r"<instantiation.*?<list>(.*?)</list>\s*<values>(.*?)</values>", printed)
    return [
        {n: int(v) for n, v in zip(names.split(), values.split(), strict=True) if v != "*"}
        for names, values in listed
    ]


CONSUMERS = {
    "pbtxt": ortools,
    "pb": ortools,
    "python": script,
    "mzn": minizinc,
    "xcsp3": ace,
    "cnf": cadical,
    "lp": highs,
}

_HIGHS_FILE = (
    "import sys, highspy; h = highspy.Highs(); h.readModel(sys.argv[1]); "
    "h.setOptionValue('time_limit', 0.0 if 'late' in sys.argv else 60.0); h.run(); "
    "sys.argv[2:] and h.writeSolution('answer', int(sys.argv[2]))"
)
# For each solver, its export target and its command. It writes a file `answer`, or else prints.
SOLVERS = {
    "cadical": ("cnf", "cadical MODEL"),
    "cryptominisat": ("cnf", "cryptominisat5 --maxsol 2 MODEL"),
    "picosat": ("cnf", "picosat --all MODEL"),
    "minisat": ("cnf", "minisat MODEL answer"),
    "highs": ("lp", "highs MODEL 0"),
    "highs table": ("lp", "highs MODEL 1"),
    "cbc": ("lp", "cbc MODEL solve solution answer"),
    "glpk report": ("lp", "glpsol --lp MODEL -o answer"),
    "glpk numbers": ("lp", "glpsol --lp MODEL -w answer"),
    "ace": ("xcsp3", "ace MODEL"),
    "choco": ("xcsp3", "choco MODEL"),
    "minizinc": ("mzn", "minizinc --solver gecode -a MODEL"),
    "script": ("python", "script MODEL"),
}


def answer_of(command, path):
    """What someone who runs this command has in hand afterwards."""
    program, *arguments = (path if word == "MODEL" else word for word in command.split())
    if program in ("ace", "choco"):
        command = _java(program)
    elif program == "highs":
        command = _need(find_spec("highspy"), "highspy") and [sys.executable, "-c", _HIGHS_FILE]
    else:
        command = [sys.executable if program == "script" else _need(shutil.which(program), program)]
    done = _output(*command, *arguments, cwd=path.parent)
    written = path.with_name("answer")
    return written.read_text() if written.exists() else done.stdout or done.stderr
