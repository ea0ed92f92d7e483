import os
import re
import signal
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

from lmreport.pipeline import many_specs

GOOD = "data: plots.csv\nmodels: {m: z ~ t}\n"


def outcomes(index):
    page = Path(index).read_text("utf-8")
    assert all((Path(index).parent / unquote(link)).is_file() for link in re.findall(r'<a href="(.*?)"', page))
    return dict(re.findall(r'<th scope="row">(.*?)</th>\s*<td><strong class="(\w+)"', page))


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_that_fails_stops_no_other_and_the_status_is_the_worst(shell, jobs):
    specs = {"a": "data: plots.csv\nmodels: {m: z ~ tt}", "b": GOOD + "checks: models.m.fit.n < 5", "c #&": GOOD}
    for name, text in specs.items():
        Path(f"{name}.yaml").write_text(text)
    said = shell("run", "*.yaml", "-f", "json", "--jobs", jobs)
    assert said.status == 2 and "a.yaml: the data has no column" in said.err and "b.yaml: check" in said.err
    assert outcomes("reports/index.html") == {"a": "unusable", "b": "failed", "c #&amp;": "passed"}
    assert shell("run", "b.yaml", "c #&.yaml", "-f", "json").status == 1
    shell("run", "c #&.yaml", "-f", "json", "-o", "alone")
    assert Path("alone/results.json").read_bytes() == Path("reports/c #&/results.json").read_bytes()


@pytest.mark.parametrize(("folder", "output"), [("reports", ()), ("out", ("-o", "out"))])
def test_specs_of_one_name_have_their_own_folders_and_baselines(shell, folder, output):
    for name, formula in (("north", "z ~ t"), ("south", "x ~ t")):
        Path(name).mkdir()
        check = "models.m.fit.deviance == baseline.models.m.fit.deviance"
        Path(name, "spec.yaml").write_text(f"data: ../plots.csv\nmodels: {{m: {formula}}}\nchecks: {check}")
    command = ("run", "*/spec.yaml", "-f", "json", "--quiet", "--jobs", 1, *output, "--baseline", folder)
    first, second = shell(*command), shell(*command)
    assert (first.status, first.err, second.status) == (0, "", 0)
    assert outcomes(f"{folder}/index.html") == {"north/spec": "passed", "south/spec": "passed"}
    assert shell(*command, "--set", "data.filter=t > 1.5").status == 1


def test_specs_cannot_share_a_folder_or_a_baseline(shell):
    for name in ("a.yaml", "a.yml", "b.yaml"):
        Path(name).write_text(GOOD)
    assert "share one folder" in shell("run", "a.yaml", "a.yml").err
    assert "share one baseline" in shell("run", "a.yaml", "b.yaml", "--baseline", "results.json").err
    assert "cannot read the spec" in shell("validate", "*.none").err


def test_the_index_shows_no_cell(shell):
    Path("bad.csv").write_text("z,t\n" + "".join(f"{i % 7},{i}\n" for i in range(30)) + "private,3\n")
    Path("a.yaml").write_text(GOOD.replace("plots", "bad"))
    assert "private" in shell("run", "a.yaml", "spec.yaml", "-f", "json", "--jobs", 1, spec=GOOD).err
    page = Path("reports/index.html").read_text("utf-8")
    assert "bad.csv:32" in page and "private" not in page


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux builds specs in processes of their own")
def test_a_bug_or_a_killed_process_stops_no_other_spec(shell, monkeypatch):
    def build(spec, options, real=many_specs.build, test=os.getpid()):  # noqa: B008
        if spec.stem == "a" and os.getpid() != test:
            os.kill(os.getpid(), signal.SIGKILL)
        return 1 / 0 if spec.stem == "b" else real(spec, options)

    monkeypatch.setattr(many_specs, "build", build)
    for name in "abc":
        Path(f"{name}.yaml").write_text(GOOD)
    assert shell("run", "*.yaml", "-f", "json", "--jobs", 2).status == 3
    assert outcomes("reports/index.html") == {"a": "unusable", "b": "crashed", "c": "passed"}


def test_the_index_names_the_groups_that_failed(shell):
    rows = [f"{i % 7},{i},{'north' if i < 30 else 'south'}\n" for i in range(40)]
    Path("sites.csv").write_text("z,t,site\n" + "".join(rows))
    Path("a.yaml").write_text(GOOD.replace("plots", "sites") + "by: site\nchecks: models.m.fit.n > 20")
    assert shell("run", "a.yaml", "spec.yaml", "-f", "json", "--jobs", 1, spec=GOOD).status == 1
    page = Path("reports/index.html").read_text("utf-8")
    assert "Group: <code>south</code>" in page and "north" not in page
    assert "folder of one spec" in shell("accept", "reports").err
