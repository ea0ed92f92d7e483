"""A run's files are written so that, whatever happens, the folder holds whole files and loses nothing of the user's."""

from __future__ import annotations

import hashlib
import itertools
import json
import os
import re
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from lmreport.data.files import sha256
from lmreport.errors import OutputError
from lmreport.pipeline.output.files import Content
from lmreport.results.storage import RESULTS

PRIVATE = ".lmreport"  # the lock, the files being written, the digests of those written, and the last good results
_WRITTEN = "written.json"
# The names that a run's files have, also once they are moved aside or copied.
_OUTPUT_NAME = re.compile(
    r"report[^/]*\.(html|pdf|docx)|results[^/]*\.json"
    r"|(groups/[^/]+/)?((rows|effects|predictions)/[^/]+\.csv|models/[^/]+\.json)"
    r"|tables/[^/]+\.(csv|tex)|figures/[^/]+\.(svg|png)"
)

Manifest = dict[str, list[str]]  # the digests that each file has had from lmreport


@contextmanager
def locked(folder: Path) -> Iterator[Path]:
    """This holds the folder's lock, and yields an empty folder inside it in which to stage files."""
    from filelock import FileLock

    staging = folder / PRIVATE / "staging"
    try:
        staging.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(staging.with_name("lock")):
            shutil.rmtree(staging, ignore_errors=True)
            try:
                yield staging
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        hint = "choose another folder with `--output`, or free some space, and close any program that holds its files"
        raise OutputError(f"cannot write to `{folder}`: {error.strerror or error}", hint) from None
    except UnicodeEncodeError as error:
        raise OutputError(f"the locale cannot spell the file `{error.object}`", "set PYTHONUTF8=1") from None


def write_private(staging: Path, name: str, content: bytes) -> None:
    """One file of the private folder is replaced in one step."""
    _write(staging / name, content)
    (staging / name).replace(staging.with_name(name))


def publish(
    staging: Path, files: Mapping[str, Content], inputs: Collection[Path] = (), manifest: str = _WRITTEN
) -> dict[str, str]:
    """This moves the files into the locked folder, and returns the new name of each user's file that was in the way.

    The first file is written first and moved last, so it is never newer than the others, by the clock or by content.
    """
    folder = staging.parents[1]
    _check_targets(folder, files, inputs)
    new = {name: [_write(staging / name, content)] for name, content in files.items()}
    old = _read_manifest(staging.with_name(manifest))
    stale = [name for name in sorted(old.keys() - new.keys()) if _is_removable(folder, name, old[name], inputs)]
    for name in (*new, *stale):
        _check_not_held(folder / name)
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)

    # Both versions are on record while files move, so that the run after a kill still knows them as its own.
    both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    write_private(staging, manifest, json.dumps(both, indent=1).encode())
    for name in stale:
        _remove(folder, name)
    moved = {}
    for name in reversed(new):
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)  # it may have gone with the last stale file in it
        if os.path.lexists(target) and not _has_digest(target, both[name]):
            moved[name] = _move_aside(target).relative_to(folder).as_posix()
        (staging / name).replace(target)
    write_private(staging, manifest, json.dumps(new, indent=1).encode())
    return moved


def edited_outputs(staging: Path, inputs: Collection[Path]) -> list[str]:
    """This returns the locked folder's files that look like an earlier run's, and that `publish` would not remove."""
    folder, written = staging.parents[1], _read_manifest(staging.with_name(_WRITTEN))
    if not (written or (folder / RESULTS).exists()):
        return []
    paths = (path for pattern in ("*", "*/*", "groups/*/*/*") for path in folder.glob(pattern))
    names = sorted(path.relative_to(folder).as_posix() for path in paths if path.resolve() not in inputs)
    outputs = filter(_OUTPUT_NAME.fullmatch, names)
    return [name for name in outputs if not _has_digest(folder / name, written.get(name, ()))]


def _check_targets(folder: Path, names: Collection[str], inputs: Collection[Path]) -> None:
    for target in (folder / name for name in names):
        if target.is_dir() or target.resolve() in inputs:
            what = "a folder" if target.is_dir() else "a file that this run reads"
            raise OutputError(f"`{target}` is {what}, and would be replaced", "choose another folder with `--output`")


def _check_not_held(path: Path) -> None:
    """A file that a program has open is refused. Windows will not rename one, even to its own name."""
    try:
        path.replace(path)
    except FileNotFoundError:
        pass
    except PermissionError as error:
        hint = "close the program that has it open, such as Word or Excel, and run again; no file was changed"
        raise OutputError(f"cannot replace `{path}`: {error.strerror}", hint) from None


def _write(path: Path, content: Content) -> str:
    """This writes the file through to the disk, and returns its digest."""
    digest = hashlib.sha256()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for chunk in [content] if isinstance(content, bytes) else content:
            digest.update(chunk)
            file.write(chunk)
        file.flush()
        os.fsync(file.fileno())
    return digest.hexdigest()


def _read_manifest(path: Path) -> Manifest:
    with suppress(FileNotFoundError, ValueError, TypeError, AttributeError):
        return {name: list(digests) for name, digests in json.loads(path.read_bytes()).items()}
    return {}


def _has_digest(path: Path, digests: Collection[str]) -> bool:
    """A link, or a file that cannot be read, is never taken for one that lmreport wrote."""
    with suppress(PermissionError):
        return path.is_file() and not path.is_symlink() and sha256(path) in digests
    return False


def _is_removable(folder: Path, name: str, digests: Collection[str], inputs: Collection[Path]) -> bool:
    """A file that someone has edited since it was written is theirs."""
    path = (folder / name).resolve()
    return path.is_relative_to(folder.resolve()) and path not in inputs and _has_digest(folder / name, digests)


def _remove(folder: Path, name: str) -> None:
    path = (folder / name).resolve()
    path.unlink()
    with suppress(PermissionError):  # on Windows, an empty folder may be in use
        while (path := path.parent) != folder.resolve() and not any(path.iterdir()):
            path.rmdir()


def _move_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.kept-{number}") for number in itertools.count(1))
    return path.rename(next(name for name in names if not os.path.lexists(name)))
