import os

import pytest

from kakuro_cp import OptionError
from kakuro_cp.cli.workers import pool
from kakuro_cp.cli.workers.spreading import mapped
from tests.cli.workers.jobs import fails_at_five, large_and_first_is_slow, process_of
from tests.support import cli
from tests.support.paths import EXAMPLE


@pytest.mark.parametrize("in_order", [True, False])
def test_quick_jobs_go_out_in_chunks_and_each_comes_back_once(in_order, monkeypatch):
    sent, send = [], pool._Worker.send
    monkeypatch.setattr(pool._Worker, "send", lambda *each: sent.append(send(*each)))
    with mapped(process_of, range(5000), 2, in_order) as results:
        numbers = [number for number, _ in results]
    assert (numbers if in_order else sorted(numbers)) == list(range(5000))
    assert len(sent) < 1000


def test_an_error_comes_in_its_place_whatever_a_job_prints():
    found = []
    with pytest.raises(OptionError, match="five"), mapped(fails_at_five, range(99), 2) as results:
        found.extend(results)
    assert found == [0, 1, 2, 3, 4]


def test_workers_run_only_so_far_ahead_of_a_slow_job(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "CHUNK_SECONDS", 0)
    with mapped(large_and_first_is_slow, [(n, tmp_path) for n in range(40)], 2) as results:
        started_before_the_first_ended, *others = results
    assert (started_before_the_first_ended <= 10, len(others)) == (True, 39)


def test_a_worker_runs_no_file_from_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("math", "signal", "pickle", "org", "kakuro_cp"):
        (tmp_path / f"{name}.py").write_text("open('was run', 'w')")
    result = cli.run("solve", EXAMPLE, EXAMPLE, "--engine", "dfs", "--jobs", 2)
    assert (result.exit_code, (tmp_path / "was run").exists()) == (0, False)


def test_what_python_prints_as_it_starts_does_no_harm(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('hello', end='', flush=True)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with mapped(abs, [-1, -2], 2) as results:
        assert list(results) == [1, 2]


def test_an_encoding_that_fails_to_load_in_a_worker_is_named(tmp_path):
    code = f"import os\nassert os.getpid() == {os.getpid()}\nencode = print"
    (path := tmp_path / "mine.py").write_text(code)
    result = cli.run("solve", EXAMPLE, EXAMPLE, "--encoding", path, "--jobs", 2)
    assert (result.exit_code, "mine.py, line 2: AssertionError" in result.stderr) == (2, True)
