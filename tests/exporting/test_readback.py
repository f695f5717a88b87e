"""Small random models have the same solutions in each export, or are refused by name."""

import os
import random
import shutil
import subprocess

import pytest
from ortools.sat.python import cp_model

import kakuro_cp
from kakuro_cp.cpsat.encodings import boolean
from tests.exporting.test_targets import OPEN, consumed
from tests.support import cli
from tests.support.paths import EXAMPLE, UNIQUE

NAMES = ["", "redundant", "r2c1 across: redundant sum", "answer: excluded", "r2c2_is1", "r2c2"]
NAMES += ["x4", "end", "e1", "sum0", "-->\n;", "\N{GREEK SMALL LETTER PI}", "part at r2c2: total"]
CASES = int(os.environ.get("KAKURO_MODEL_CASES", 0))


def post_one(model, numbers, flags, rng, is_linear):
    """Post one random constraint, by OR-Tools' calls or straight into the proto."""

    def some(pool, most=4):
        return rng.choices(pool, k=rng.randint(1, most))

    def expression():
        return rng.choice([1, 1, 1, -1, 2]) * rng.choice(numbers) + rng.choice([0, 0, 0, -1, 2])

    literals = [each if rng.random() < 0.5 else ~each for each in some(flags)]
    kind = rng.randrange(8 if is_linear else 12)
    if kind == 0:
        raw, terms = model.proto.constraints.add(), some(numbers + flags, 6)
        raw.linear.vars.extend(each.index for each in terms)
        raw.linear.coeffs.extend(rng.randint(-2, 2) for _ in terms)
        ends = sorted(rng.sample(range(-12, 24, 2), 4))
        raw.linear.domain.extend(ends[: rng.choice([2, 4])])
        raw.name = rng.choice(NAMES)
        return
    if kind == 1:
        posted = model.add(sum(expression() for _ in range(rng.randint(1, 5))) != rng.randrange(9))
    elif kind == 2:
        posted = model.add(expression() <= expression() + rng.randrange(3))
    elif kind == 3:
        posted = model.add_all_different(rng.sample(numbers, rng.randint(1, 3)))
    elif kind in (4, 5):
        add = model.add_allowed_assignments if kind == 4 else model.add_forbidden_assignments
        width = rng.randint(1, 2)
        rows = [rng.choices(range(7), k=width) for _ in range(25 if kind == 4 else 3)]
        posted = add(rng.sample(numbers, width), rows)
    elif kind == 6:
        posted = rng.choice([model.add_bool_or, model.add_bool_and])(literals)
    elif kind == 7:
        posted = rng.choice([model.add_exactly_one, model.add_at_most_one])(literals)
    else:
        spare = [model.new_int_var(0, 2, rng.choice(NAMES)) for _ in range(2)]
        plainly = rng.random() < 0.5
        operands = rng.sample(numbers, 4) if plainly else [*(expression() for _ in range(3)), 3]
        if kind == 8:
            index = spare[0] if plainly else rng.choice(numbers) - 2
            posted = model.add_element(index, operands[1:], operands[0])
        elif kind == 9:
            top = rng.choice([1, 2])
            places = [model.new_int_var(0, top, "") for _ in range(4)]
            model.add(places[0] + 1 == rng.choice(numbers))
            posted = model.add_inverse(places[:2], places[2:])
        else:
            add = model.add_min_equality if kind == 10 else model.add_max_equality
            posted = add(operands[0], operands[1:])
        for each in spare[kind == 8 and plainly :]:
            model.add(each == 1)
    posted.with_name(rng.choice(NAMES))
    if kind not in (3, 4, 5, 7, 9) and rng.random() < 0.3:
        posted.only_enforce_if(literals[0])


def random_encoding(seed, is_linear):
    def encode(model, puzzle):
        rng = random.Random(seed)
        cells = boolean.encode(model, puzzle)
        flags = [model.new_bool_var(rng.choice(NAMES)) for _ in range(2)]
        for _ in range(rng.randint(1, 3)):
            post_one(model, list(cells.values()), flags, rng, is_linear)
        return cells

    return encode


# Starting a consumer takes from a hundredth of a second to two.
@pytest.mark.parametrize(
    ("to", "cases"), [("cnf", 60), ("mzn", 30), ("lp", 8), ("python", 8), ("xcsp3", 10)]
)
def test_each_export_has_the_models_solutions(to, cases, tmp_path):
    puzzle, sizes = kakuro_cp.parse(OPEN), set()
    for seed in range(CASES or cases):
        built = kakuro_cp.build_model(puzzle, random_encoding(seed, to in ("cnf", "lp")))
        expected = sorted(kakuro_cp.solutions(built))
        # ACE stops with an error if a domain is emptied while it loads the model.
        if expected or to != "xcsp3":
            assert sorted(set(consumed(built, to, tmp_path))) == expected, seed
        sizes.add(len(expected))
    assert len(sizes) > 3


def test_partial_sums_keep_the_number_of_solutions(example, tmp_path):
    assert consumed(example, "cnf", tmp_path, encoding=boolean.encode) == sorted(
        kakuro_cp.solutions(example)
    )


def test_the_listing_writes_relations_as_a_person_does(example):
    built = kakuro_cp.build_model(example, "plain")
    model, a, b, c = built.model, *(built.cells[2, col] for col in (3, 4, 5))
    model.add(a != b), model.add(a < c), model.add(2 * a >= b + 3)
    model.add_min_equality(a, [b, c + 1])
    listing = " ".join(kakuro_cp.export(built).split())
    for words in (
        "r2c3 != r2c4",
        "r2c3 < r2c5",
        "2*r2c3 >= r2c4 + 3",
        "min r2c3, [r2c4, r2c5 + 1]",
    ):
        assert words in listing


def test_a_constraint_in_the_protos_older_fields_is_refused(example):
    built = kakuro_cp.build_model(example)
    element = built.model.proto.constraints.add().element
    element.index, element.target = built.model.new_int_var(0, 1, "").index, 0
    element.vars.extend([1, 2])
    for to in ("python", "mzn", "xcsp3"):
        with pytest.raises(kakuro_cp.OptionError, match="element"):
            kakuro_cp.export(built, to)


def shuffled_literals(model, puzzle):
    model.new_bool_var("first"), model.add(cp_model.LinearExpr.sum([]) == 0)
    return boolean.encode(model, puzzle)


@pytest.mark.skipif(not shutil.which("cadical"), reason="CaDiCaL is not installed")
def test_verify_reads_an_answer_to_an_own_encodings_export(example):
    clauses = kakuro_cp.export(example, "cnf", encoding=shuffled_literals)
    answer = subprocess.run(["cadical"], input=clauses, capture_output=True, text=True).stdout
    assert kakuro_cp.verify(example, answer, encoding=shuffled_literals)
    result = cli.run("verify", EXAMPLE, "-", stdin=answer)
    assert (result.exit_code, "name that with --encoding" in result.stderr) == (2, True)


def test_the_cases_of_the_race(shared, example, tmp_path):
    race, unique = shared / "cases/race", kakuro_cp.load(UNIQUE)
    options = {"encoding": race / "named-redundant.py", "exclude": kakuro_cp.solve(unique).solution}
    assert consumed(unique, "cnf", tmp_path, **options) == []
    six = sorted(kakuro_cp.solutions(example))
    for name, to in [("repeated-variable", "mzn"), ("dual", "mzn"), ("dual", "xcsp3")]:
        assert consumed(example, to, tmp_path, encoding=race / f"{name}.py") == six
