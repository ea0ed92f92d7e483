"""`data.database` becomes a connection that can only read. No message made here holds a password."""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import URL, Connection, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.pool import NullPool

from lmreport.data.files import shown
from lmreport.errors import DataError, SpecError
from lmreport.spec import Source

_KEY = ("data", "database")
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_CREDENTIALS = re.compile(r"(?<=://).*(?=@)|(?<=password=)[^&]*")
_FORM = "write `postgresql://user:${PASSWORD}@host:5432/name`, or the path of a SQLite file"
_CONNECT_SECONDS = 20


@dataclass(frozen=True)
class Database:
    kind: str  # sqlite or postgresql
    name: str  # for messages and provenance: the file's path, or the name of the database without its server
    url: URL = field(repr=False)
    file: Path | None = None


def _variable(found: re.Match[str]) -> str:
    if not (value := os.environ.get(found[1])):
        raise SpecError(f"the environment variable `{found[1]}` is not set", "set it before the run", key=_KEY)
    return value


def _expanded(typed: str) -> str:
    """The address has its variables filled in. Those in the user's name or password may hold any character."""
    escaped = partial(_VARIABLE.sub, lambda variable: quote(os.fsencode(_variable(variable)), safe=""))
    return _VARIABLE.sub(_variable, _CREDENTIALS.sub(lambda found: escaped(found[0]), typed))


def _sqlite(path: str, typed: str, source: Source) -> Database:
    file = source.path(_KEY, path).absolute()
    if not os.path.isfile(file):  # noqa: PTH113 - it never raises
        raise DataError(f"there is no file `{typed}`", f"a path is relative to its spec; {_FORM}", key=_KEY)
    return Database("sqlite", shown(file, source.folder), URL.create("sqlite"), file)


def find_database(typed: str, source: Source) -> Database:
    address = _expanded(typed).strip()
    if "://" not in address:
        return _sqlite(address, typed, source)
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise SpecError("`database` is not an address that can be read", _FORM, key=_KEY) from None
    if url.get_backend_name() == "sqlite":
        return _sqlite(url.database or "", typed, source)
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise SpecError(f"lmreport reads SQLite and PostgreSQL, not `{url.get_backend_name()}`", _FORM, key=_KEY)
    if address.count("@") > 1:  # the rest of a password would pass for the host, which errors name
        raise SpecError("the database's address has more than one `@`", "in a name or password, write `%40`", key=_KEY)
    url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": str(_CONNECT_SECONDS), **url.query})
    return Database("postgresql", url.database or "postgresql", url)


def _open_sqlite(file: Path) -> sqlite3.Connection:
    # SQLite takes no host in an address, so a network share stays part of the path.
    path = quote(os.fsencode(file.as_posix()), safe="/:")
    connection = sqlite3.connect(f"file://{'' if path.startswith('/') else '/'}{path}?mode=ro", uri=True)
    connection.execute("pragma query_only = on")
    connection.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)  # `attach` and `vacuum into` would create other files
    return connection


def _reason(error: Exception, url: URL) -> str:
    """The reason is the first line of the driver's message. The others may quote rows of the data."""
    reason = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
    for secret in (url.password, *url.normalized_query.get("password", ())):
        if secret:
            reason = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", reason)
    return reason


def _connect(database: Database) -> Connection:
    if database.file:
        return create_engine(database.url, creator=partial(_open_sqlite, database.file), poolclass=NullPool).connect()
    try:
        # Text arrives as UTF-8 whatever the server's own encoding.
        engine = create_engine(database.url, poolclass=NullPool, client_encoding="utf8", use_native_hstore=False)
    except ImportError:
        hint = "install lmreport with its extra `postgresql`, or run `pip install 'psycopg[binary]'`"
        raise DataError("PostgreSQL needs the package psycopg, which was not found", hint, key=_KEY) from None
    return engine.connect().execution_options(postgresql_readonly=True)


@contextmanager
def read_only(database: Database) -> Iterator[Connection]:
    """The connection's transaction cannot write, and is never committed. The driver's errors become ours."""
    try:
        connection = _connect(database)
    except (DBAPIError, ArgumentError, ValueError) as error:
        raise DataError(f"cannot connect to the database: {_reason(error, database.url)}", key=_KEY) from None
    try:
        with connection:
            yield connection
    except DBAPIError as error:
        reason = _reason(error, database.url)
        if error.connection_invalidated:
            message = f"the connection to the database was lost before the last row: {reason}"
            raise DataError(message, "none of the rows was used; run again", key=_KEY) from None
        hint = "a query is one `select`, and runs in a read-only transaction"
        raise DataError(f"the query failed: {reason}", hint, key=("data", "query")) from None
