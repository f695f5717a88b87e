from importlib import import_module

import pytest
from ortools.sat.python.cp_model import CpModel

import kakuro_cp
from kakuro_cp.cpsat.builder import LightModel, table_rows_of
from kakuro_cp.cpsat.encoding import ENCODINGS
from tests.support import cli, puzzles
from tests.support.paths import EXAMPLE


def assert_same_on_both_builders(encoding, puzzle):
    light, real = LightModel(), CpModel()
    for model in (light, real):
        import_module(f"kakuro_cp.cpsat.encodings.{encoding}").encode(model, puzzle)
    assert str(light.proto) == str(real.proto)
    assert table_rows_of(light) == table_rows_of(real)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_encoding_makes_the_same_proto_on_both_builders(encoding):
    for seed in range(60):
        assert_same_on_both_builders(encoding, puzzles.small(seed)[0])
    for seed in range(8):
        assert_same_on_both_builders(encoding, puzzles.faulty_dense(seed))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_so_it_does_for_published_puzzles(encoding, published):
    for puzzle in list(published.values())[::40]:
        assert_same_on_both_builders(encoding, puzzle)


def test_any_other_method_is_borrowed():
    light, real = LightModel(), CpModel()
    for model in (light, real):
        number = model.new_int_var(0, 5, "number")
        model.add_modulo_equality(1, number, 2)
        model.add(False)
        model.maximize(number)
    assert str(light.proto) == str(real.proto)


def test_the_built_in_encodings_never_import_pandas():
    done = cli.python(
        f"import sys, kakuro_cp as k; p = k.load({str(EXAMPLE)!r})\n"
        f"for e in {ENCODINGS}: k.solve(p, encoding=e, smallest=True)\n"
        "k.export(p, 'html', exclude=k.solve(p).solution); print('pandas' in sys.modules)"
    )
    assert done.stdout == "False\n"


def test_a_clue_beyond_64_bits_is_only_impossible(example):
    puzzle = example.with_clue(example.runs[0], 10**30)
    for encoding in ENCODINGS:
        assert kakuro_cp.count(puzzle, engine="cpsat", encoding=encoding).count == 0
