"""Every spec, command and program in the manual runs, and its tables agree with the code."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from lmreport import limits
from lmreport.findings import CODES
from lmreport.formula.functions import FUNCTIONS
from lmreport.formula.learners import LEARNERS
from tests.support import ROOT

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"(?:^|&& |bin/|run: |entry: )lmreport (.*?)(?: >> .*)?$", re.MULTILINE)


def text(name):
    return PAGES[name].read_text("utf-8")


@pytest.mark.parametrize("name", [name for name in PAGES if BLOCK.search(text(name))])
def test_a_pages_examples_run_in_order(shell, name):
    """A block whose first line is a comment with a file's name is saved as that file."""
    for folder, target in (("examples/data", "."), ("examples/data", "examples/data"), ("pipelines", "pipelines")):
        shutil.copytree(ROOT / folder, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("reports"))
    for language, code in BLOCK.findall(text(name)):
        named = re.match(r"(?:#|/\*|\{#) (\S+\.\w+)\b.*\n", code)
        file = Path(named[1] if named else "spec.yaml")
        if named or language == "yaml":
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(code, encoding="utf-8")
        commands = [shlex.split(line) for line in COMMAND.findall(code) if "--scheduler" not in line]
        if language == "yaml" and not str(file).startswith("."):
            commands = [["run", file, *([] if "report:" in code else ["-f", "json"])]]
        for command in commands:
            said = shell(*command)
            assert said.status == 0, (command, said.err, said.out)
        if language == "python":
            exec(code, {})


def test_the_reference_of_the_spec_is_up_to_date():
    assert text("spec.md") == runpy.run_path(str(ROOT / "docs/make_spec.py"))["page"]()


def test_the_manual_lists_every_finding_limit_and_function():
    assert re.findall(r"^\| `(\w+)` ", text("findings.md"), re.MULTILINE) == list(CODES)
    listed = {name: int(n.replace(",", "")) for n, name in re.findall(r"\| ([\d,]+) \| `(\w+)`", text("limits.md"))}
    assert listed == {name: value for name, value in vars(limits).items() if name.isupper()}
    assert {*FUNCTIONS, *LEARNERS} - {"as.factor"} <= set(re.findall(r"[\w.]*\w", text("formulas.md")))


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for target, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^):]+)\)", text(name))):
        path = PAGES[name].parent / target if target else PAGES[name]
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
