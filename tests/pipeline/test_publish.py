import errno
import json
import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pandas as pd
import pytest

from lmreport import OutputError
from lmreport.pipeline.output.files import file_names
from lmreport.pipeline.output.publish import locked, publish

SPEC = "data: plots.csv\nmodels: {m: z ~ t + a}\n"
forks = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".lmreport" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def version(mark, *names):
    return dict.fromkeys(("results.json", "report.html", *names), mark * 100000)


def write(folder, files):
    with locked(folder) as staging:
        return publish(staging, files)


def test_a_run_removes_its_own_stale_files_and_no_others(tmp_path):
    write(tmp_path, version(b"1", "report.docx", "report.pdf", "rows/a.csv", "tables/t.csv"))
    theirs = {"notes.txt": b"mine", "tables/mine.csv": b"mine", "report.docx": b"edited"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    write(tmp_path, version(b"2"))
    assert contents(tmp_path) == version(b"2") | theirs
    assert not (tmp_path / "rows").exists()
    assert (tmp_path / "results.json").stat().st_mtime_ns <= (tmp_path / "report.html").stat().st_mtime_ns


def test_a_full_disk_leaves_the_earlier_output(tmp_path):
    def overflowing():
        yield b"half"
        raise OSError(errno.ENOSPC, "No space left on device")

    write(tmp_path, version(b"1"))
    with pytest.raises(OutputError, match="No space left"):
        write(tmp_path, version(b"2") | {"rows/m.csv": overflowing()})
    assert contents(tmp_path) == version(b"1")
    assert not (tmp_path / ".lmreport/staging").exists()


def write_until_killed(folder, calls):
    def dying(real):
        def call(*arguments):
            nonlocal calls
            if not (calls := calls - 1):
                os.kill(os.getpid(), signal.SIGKILL)
            return real(*arguments)

        return call

    os.fsync, os.replace = dying(os.fsync), dying(os.replace)
    write(folder, version(b"2", "rows/b.csv"))


@forks
@pytest.mark.parametrize("calls", range(1, 15))
def test_a_kill_at_any_step_leaves_whole_files_and_results_no_newer_than_the_report(tmp_path, calls):
    write(tmp_path, version(b"1", "rows/a.csv"))
    process = multiprocessing.get_context("fork").Process(target=write_until_killed, args=(tmp_path, calls))
    process.start()
    process.join()
    left = contents(tmp_path)
    assert process.exitcode == -signal.SIGKILL
    assert set(left.values()) <= {b"1" * 100_000, b"2" * 100_000}
    assert left["results.json"] <= left["report.html"]
    write(tmp_path, version(b"3"))
    assert contents(tmp_path) == version(b"3")


def write_often(folder, mark):
    for _ in range(15):
        write(folder, version(mark, f"rows/{mark.decode()}.csv"))


@forks
def test_two_runs_on_one_folder_leave_the_whole_output_of_one(tmp_path):
    runs = [
        multiprocessing.get_context("fork").Process(target=write_often, args=(tmp_path, mark)) for mark in (b"1", b"2")
    ]
    for step in ("start", "join"):
        for process in runs:
            getattr(process, step)()
    assert [process.exitcode for process in runs] == [0, 0]
    assert contents(tmp_path) in (version(b"1", "rows/1.csv"), version(b"2", "rows/2.csv"))


def test_a_mistake_leaves_the_earlier_output_untouched(shell):
    shell("run", "spec.yaml", "-o", "out", "-f", "json", spec=SPEC)
    before = contents(Path("out"))
    assert shell("run", "spec.yaml", "-o", "out", "--set", "data.filter=z < 0").status == 2
    assert contents(Path("out")) == before


def test_a_name_cannot_steer_a_path_or_collide():
    names = ["../up", "a/b", "a\\b", "A_b", "..", "nul", "", "ok name", "x" * 500]
    safe = list(file_names(names).values())
    assert len({name.casefold() for name in safe}) == len(names)
    assert all(name and ".." not in name and not set(name) & set("/\\") and len(name) < 60 for name in safe)
    assert "ok name" in safe and "nul" not in safe


def test_a_file_of_predictions_keeps_its_own_columns_and_is_never_overwritten(shell):
    Path("predictions").mkdir()
    Path("predictions/m.csv").write_text("plot;T;a;estimate\n007;1,5;q;=1+1\n008;1,25;new;x\n")
    spec = """
        data: plots.csv
        models:
          m: {formula: z ~ t + a, predict: predictions/m.csv}
          n: {formula: z ~ t + a, predict: [{t: 1.5, a: q}]}
        """
    assert shell("run", "spec.yaml", "-o", "out", "-f", "json", spec=spec).status == 0
    written = pd.read_csv("out/predictions/m.csv", dtype={"plot": str})
    listed = json.loads(Path("out/results.json").read_text("utf-8"))["models"]["n"]["predictions"][0]
    assert written[["plot", "estimate"]].to_numpy().tolist() == [["007", "'=1+1"], ["008", "x"]]
    assert written.predicted_estimate.tolist() == pytest.approx([listed["estimate"], float("nan")], nan_ok=True)
    assert "a file that this run reads" in shell("run", "spec.yaml", "-o", ".", "-f", "json").err


def test_rows_of_several_files_say_which_file(shell):
    for i in (1, 2):
        pd.read_csv("plots.csv")[i * 20 : i * 20 + 20].to_csv(f"part-{i}.csv", index=False)
    shell(
        "run", "spec.yaml", "-o", "out", "-f", "json", spec="data: part-*.csv\nmodels: {m: z ~ t}\nreport: {rows: true}"
    )
    rows = pd.read_csv("out/rows/m.csv")
    assert list(zip(rows.file, rows.row)) == [(f"part-{i}.csv", row) for i in (1, 2) for row in range(1, 21)]


def test_a_file_that_is_not_ours_is_moved_aside_and_named(shell):
    Path("out").mkdir()
    command = ("run", "spec.yaml", "-o", "out", "-f", "json", "--quiet")
    for number, text in enumerate(("another program's", "edited"), 1):
        Path("out/results.json").write_text(text)
        said = shell(*command, spec=SPEC)
        assert said.status == 0 and f"results.kept-{number}.json" in said.err
    assert shell(*command).err == ""
    assert [path.read_text() for path in sorted(Path("out").glob("*.kept-*"))] == ["another program's", "edited"]


@pytest.mark.parametrize("held", ["report.docx", "rows/old.csv"])
def test_a_file_that_is_open_in_word_is_named_and_nothing_changes(tmp_path, monkeypatch, held):
    def as_windows(source, target, real=os.replace):
        if tmp_path / held in (Path(source), Path(target)):
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        real(source, target)

    before = version(b"1", "report.docx", "rows/old.csv", "tables/a.csv")
    write(tmp_path, before)
    monkeypatch.setattr(os, "replace", as_windows)
    with pytest.raises(OutputError, match=Path(held).name):
        write(tmp_path, version(b"2", "report.docx", "tables/a.csv"))
    assert contents(tmp_path) == before


def test_a_report_that_another_process_holds_is_replaced_whole_or_not_at_all(tmp_path):
    """Windows refuses to replace an open file, and other systems allow it."""
    old, new = (version(mark, "report.docx", "tables/a.csv") for mark in (b"1", b"2"))
    write(tmp_path, old)
    hold = [sys.executable, "-c", "file = open('report.docx'); print(flush=True); input()"]
    with subprocess.Popen(hold, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        refusal = pytest.raises(OutputError, match=r"report\.docx") if sys.platform == "win32" else nullcontext()
        with refusal:
            write(tmp_path, new)
        assert contents(tmp_path) == (old if sys.platform == "win32" else new)
        holder.communicate(b"\n")
    write(tmp_path, new)
    assert contents(tmp_path) == new


def test_a_stale_folder_that_is_in_use_does_not_stop_a_run(tmp_path, monkeypatch):
    """Windows refuses to remove a process's working folder."""
    write(tmp_path, version(b"1", "rows/old.csv"))
    monkeypatch.chdir(tmp_path / "rows")
    write(tmp_path, version(b"2"))
    assert contents(tmp_path) == version(b"2")
