"""A query's rows are the table. PostgreSQL's tests start a server of their own on loopback."""

import json
import os
import pickle
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pandas as pd
import pytest

import lmreport
from lmreport.blocks import Local, Table
from lmreport.data import database, open_data, sizes
from lmreport.data.formats import ReadRequest
from lmreport.spec import DataSpec, Source
from tests.support import approximately, leaves

SOURCE = Source("", Path(), {}, {})
SECRET = "s3cr@t/pa:ss"


def spec_of(address, query, model="z ~ t + a"):
    return f"data:\n  database: {address}\n  query: {json.dumps(query)}\nmodels:\n  m: {model}\n"


def read(address, query, as_text=()):
    source = open_data(DataSpec(database=address, query=query), SOURCE, [], Local())
    dataset = source.load(source.names, 1, as_text)
    return Table.concat(list(dataset.rows)), dataset.files[0]


@pytest.fixture
def shop(shell):
    with closing(sqlite3.connect("shop #1.db")) as connection:
        pd.read_csv("plots.csv").to_sql("plots", connection, index=False)
    return "shop #1.db"


def test_a_query_gives_the_results_of_the_same_rows_in_a_file(shop, monkeypatch):
    monkeypatch.setattr(sizes, "block_rows", lambda width: 16)
    monkeypatch.setattr(database, "_IN_MEMORY", 3000)
    query = "select * from plots where a like '%' and ':x' != '?';"
    given = [{"database": shop, "query": query}, {"path": "plots.csv"}]
    queried, filed = (lmreport.run({"data": data, "models": {"m": "z ~ t * a"}}).to_dict() for data in given)
    assert leaves(queried["models"]) == approximately(filed["models"])
    assert [queried["data"]["files"][0][key] for key in ("path", "query", "rows")] == [shop, query, 130]


def test_the_hash_is_of_the_rows_and_the_report_has_it_with_the_query(shell, shop):
    queries = ("select z, t, a from plots", "select z, t, a from plots where 1", "select z + 1e-9 z, t, a from plots")
    first, same, other = (read(shop, query)[1].sha256 for query in queries)
    assert first == same != other
    assert shell("run", "spec.yaml", "-o", "out", spec=spec_of(json.dumps(shop), queries[0])).status == 0
    page = Path("out/report.html").read_text("utf-8")
    assert first in page and queries[0] in page


def test_a_block_on_disk_can_be_sent_to_a_cluster(shop, monkeypatch):
    monkeypatch.setattr(database, "_IN_MEMORY", 0)
    reader = database.open_query(DataSpec(database=shop, query="select 1.5 as x, 2 as y"), SOURCE)
    rows, columns = pickle.loads(pickle.dumps(reader.blocks(ReadRequest({"y": 1}))[0]))()
    assert (rows, columns["y"].values.tolist()) == (1, [2])


def test_sqlites_loose_types_are_read_as_cells_are(shop):
    rows = "(1, '2026-01-31', 9007199254740993), ('2.5', null, 9007199254740992), (null, '1970-01-02', 1)"
    table, _ = read(shop, f"with t(x, day, code) as (values {rows}) select * from t", ["code"])
    np.testing.assert_equal(table["x"].values, [1, 2.5, np.nan])
    np.testing.assert_equal(table["day"].values, [20484, np.nan, 1])
    assert table["code"].text() == ["9007199254740993", "9007199254740992", "1"]


@pytest.mark.parametrize(
    "query",
    [
        "delete from plots returning *",
        "select * from plots; delete from plots",
        "vacuum into 'copy.db'",
        "attach 'other.db' as other",
        "pragma user_version = 3",
    ],
)
def test_sqlite_refuses_a_query_that_writes(shell, shop, query):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    said = shell("run", "spec.yaml", spec=spec_of(json.dumps(shop), query))
    assert said.status == 2 and "read-only" in said.err
    assert {path: path.read_bytes() for path in Path().iterdir() if path.name != "spec.yaml"} == before


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("{database: absent.db, query: select 1}", "no file `absent.db`"),
        ("{database: plots.csv, query: select * from plots}", "not a database"),
        ("{database: 'shop #1.db', query: select * from plot}", "no such table"),
        ("{database: 'shop #1.db', query: select * from plots where 0}", "no rows"),
        ("{database: 'shop #1.db', query: \"select x'00' z, t, a from plots\"}", "`z` holds binary data"),
        ("{database: 'shop #1.db', query: 'select z, t, a, t from plots'}", "both named `t`"),
        ("{database: 'shop #1.db'}", "go together"),
        ("{database: 'shop #1.db', query: select 1, path: plots.csv}", "either `path`"),
        ("{database: 'shop #1.db', query: select 1, sheet: a}", "does not apply"),
        ("{database: '${LMREPORT_UNSET}', query: select 1}", "`LMREPORT_UNSET` is not set"),
        ("{database: 'mysql://127.0.0.1:1/shop', query: select 1}", "not `mysql`"),
        ("{database: 'postgresql://ana:swordfish@127.0.0.1:1/shop', query: select 1, na: {}}", "environment"),
        ("{database: 'postgresql://127.0.0.1:1/shop?password=swordfish', query: select 1}", "environment"),
        ("{database: 'dbname=shop password=swordfish', query: select 1}", "environment"),
        ("{database: '${TWO_SIGNS}', query: select 1}", "%40"),
        ("{database: '${NO_SIGN}', query: select 1}", "not an address"),
    ],
)
def test_a_mistake_names_its_cause_and_no_password(shell, shop, monkeypatch, data, words):
    monkeypatch.setenv("TWO_SIGNS", "postgresql://ana:a@swordfish@127.0.0.1:1/shop")
    monkeypatch.setenv("NO_SIGN", "postgresql://ana:swordfish/shop")
    said = shell("run", "spec.yaml", spec=f"data: {data}\nmodels: {{m: z ~ t + a}}")
    assert said.status == 2 and words in said.err and "swordfish" not in said.err
    assert not Path("absent.db").exists()


def test_postgresql_without_its_driver_names_the_extra(shell, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    said = shell("run", "spec.yaml", spec=spec_of("postgresql://127.0.0.1:1/shop", "select 1"))
    assert said.status == 2 and "extra `postgresql`" in said.err


@pytest.fixture(scope="module")
def port():
    """Start a server whose zone is three hours behind UTC, with a table `sales` of 50 rows."""
    psycopg = pytest.importorskip("psycopg")
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not initdb or sys.platform == "win32":
        pytest.skip("needs PostgreSQL's server on Linux or macOS")
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with socket.create_server(("127.0.0.1", 0)) as free:
        number = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:

        def call(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(SECRET)
        if user:
            shutil.chown(folder, user)
        call(
            "initdb", "-U", "ana", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "--no-sync"
        )
        call("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {number} -k '' -F -c timezone=America/Sao_Paulo")
        try:
            with psycopg.connect(host="127.0.0.1", port=number, user="ana", password=SECRET, dbname="postgres") as db:
                db.execute("create table sales as select i t, sin(i) z, i % 2 = 0 a from generate_series(1, 50) i")
                db.execute("create function wipe() returns int language sql as 'delete from sales; select 1'")
            yield number
        finally:
            call("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture
def server(port, monkeypatch):
    monkeypatch.setenv("SALES_PASSWORD", SECRET)
    monkeypatch.delenv("PGTZ", raising=False)
    return f"postgresql://ana:${{SALES_PASSWORD}}@127.0.0.1:{port}/postgres"


def test_postgresqls_types(server):
    cells = {
        "1234.50::numeric(8, 2)": ("number", 1234.5),
        "7::smallint": ("number", 7),
        "0.25::real": ("number", 0.25),
        "true": ("logical", 1),
        "date '1970-01-11'": ("date", 10),
        "timestamp '1970-01-11 06:00'": ("date", 10.25),
        "timestamptz '1970-01-11 00:00+00'": ("date", 9.875),
        "interval '36 hours'": ("number", 1.5),
    }
    texts = {"'ação'::char(6)": "ação", "12345678901234567891::numeric": "12345678901234567891"}
    columns = ", ".join(f"case when i = 1 then {cell} end c{i}" for i, cell in enumerate([*cells, *texts]))
    table, _ = read(server, f"select {columns} from generate_series(1, 2) i order by i", ["c9"])
    for i, (kind, value) in enumerate(cells.values()):
        np.testing.assert_equal((table[f"c{i}"].kind, table[f"c{i}"].values), (kind, [value, np.nan]))
    assert [table[name].text() for name in ("c8", "c9")] == [[text, None] for text in texts.values()]


def test_the_password_reaches_no_output(shell, server, monkeypatch):
    monkeypatch.setenv("SALES_URL", server.replace("${SALES_PASSWORD}", quote(SECRET, safe="")))
    query = "select *, '{}'::json unused from sales where t % 5 > 0 order by t;"
    said = shell("run", "spec.yaml", "-o", "out", spec=spec_of("${SALES_URL}", query))
    written = [path.read_text("utf-8") for path in Path("out").rglob("*") if path.is_file()]
    assert said.status == 0 and "n = 40" in said.out
    assert not any("s3cr" in text for text in (said.out, said.err, *written))


def test_a_wrong_password_is_said_and_not_shown(shell, server, monkeypatch):
    monkeypatch.setenv("SALES_PASSWORD", "swordfish")
    said = shell("run", "spec.yaml", spec=spec_of(server, "select * from sales"))
    assert said.status == 2 and "authentication failed" in said.err and "swordfish" not in said.err


@pytest.mark.parametrize(
    "query",
    [
        "delete from sales returning *",
        "with gone as (delete from sales returning *) select * from gone",
        "select *, wipe() from sales",
        "select * from sales; commit; delete from sales; commit",
    ],
)
def test_postgresql_refuses_a_query_that_writes(shell, server, query):
    said = shell("run", "spec.yaml", spec=spec_of(server, query))
    assert said.status == 2 and "read-only" in said.err
    assert len(read(server, "select * from sales")[0]) == 50


def test_a_connection_lost_midway_never_passes_for_a_shorter_table(shell, server, monkeypatch):
    fetched = []
    monkeypatch.setattr(sizes, "block_rows", lambda width: 100)
    monkeypatch.setattr(database, "_add_to", lambda digest, column: fetched.append(column))
    ending = "case when i = 550 then pg_terminate_backend(pg_backend_pid()) and pg_sleep(5) is null end"
    query = f"select i t, sin(i) z, {ending} e from generate_series(1, 1000) i"
    said = shell("run", "spec.yaml", spec=spec_of(server, query, "z ~ t"))
    assert said.status == 2 and "was lost before the last row" in said.err
    assert len(fetched) == 5 * 3 and not Path("reports").exists()


def test_a_comment_in_the_reports_query_ends_with_its_line(shell, shop):
    spec = {"data": {"database": shop, "query": "-- all plots\nselect * from plots\n"}, "models": {"m": "z ~ t"}}
    assert shell("run", "spec.yaml", "-o", "out", spec=json.dumps(spec)).status == 0
    assert "<code>-- all plots</code>" in Path("out/report.html").read_text("utf-8")
