from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INSTANCES = ROOT / "instances"
EXAMPLE = INSTANCES / "input.txt"
SHARED = ROOT.parent / "shared"

SMALLEST = """\
_ _ _ _ _ _
_ _ 5 8 9 _
_ 7 6 9 8 4
_ 6 8 _ 7 6
_ 9 2 7 4 _
_ _ 7 9 _ _
"""
TEXT = EXAMPLE.read_text()
IMPOSSIBLE = TEXT.replace("XX\\14", "XX\\18")
UNIQUE = INSTANCES / "graded" / "8x8-easy-seed1.txt"
