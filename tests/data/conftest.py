import pickle
from dataclasses import dataclass
from pathlib import Path

import pytest

from lmreport.blocks import Local, Table
from lmreport.data import open_data, sizes
from lmreport.errors import LmreportError
from lmreport.spec import load_spec


@dataclass
class Folder:
    """Writes data files and loads them, as a spec in this folder would."""

    path: Path

    def write(self, content, name="data.csv"):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.path / name

    def open(self, content=None, mentioned="y x", frame=None, runner=None, **keys):
        if content is not None:
            self.write(content, keys.setdefault("path", "data.csv"))
        spec, source, mistakes = load_spec({"data": keys, "models": {"m": "y ~ x"}})
        assert not mistakes
        return open_data(spec.data, source, mentioned.split(), runner or Local(), frame)

    def load(self, content=None, wanted="y x", as_text=(), seed=1, **keys):
        return self.open(content, wanted, **keys).load(wanted.split(), seed, as_text)

    def read(self, content=None, wanted="y x", **keys):
        return self.cells(self.load(content, wanted, **keys).rows)

    def refusal(self, content=None, wanted="y x", **keys):
        with pytest.raises(LmreportError) as caught:
            self.load(content, wanted, **keys)
        return caught.value

    @staticmethod
    def table(rows):
        """By way of a pickle, as a cluster's worker would get the blocks."""
        table = Table.concat(list(rows))
        assert Folder.values(Table.concat(list(pickle.loads(pickle.dumps(rows))))) == Folder.values(table)
        return table

    @staticmethod
    def values(table):
        return {
            name: [None if v != v else v for v in column.values.tolist()] if column.kind == "number" else column.text()
            for name, column in table.columns.items()
        }

    def cells(self, rows):
        return self.values(self.table(rows))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path)


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(sizes, "MOST_ROWS", 7)
    monkeypatch.setattr(sizes, "BLOCK_BYTES", 400)
    monkeypatch.setattr(sizes, "EDGE_BYTES", 100)
