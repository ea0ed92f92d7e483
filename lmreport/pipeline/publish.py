"""Write a run's files so that, whatever happens, the folder holds whole files and loses nothing of the user's."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from lmreport.errors import OutputError
from lmreport.pipeline.files import Content

RESULTS = "results.json"
_PRIVATE = ".lmreport"  # the lock, the files being written, and the digests of those that runs have written

Manifest = dict[str, list[str]]


def publish(folder: Path, results: bytes, files: Mapping[str, Content], inputs: Collection[Path]) -> None:
    from filelock import FileLock

    # Written first and moved last, results.json is never newer than its report, by the clock or by its content.
    files = {RESULTS: results, **files}
    staging = folder / _PRIVATE / "staging"
    try:
        _check_targets(folder, files, inputs)
        staging.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(staging.with_name("lock")):
            try:
                shutil.rmtree(staging, ignore_errors=True)
                _replace_all(folder, staging, {name: [_write(staging / name, c)] for name, c in files.items()}, inputs)
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        hint = "choose another folder with `--output`, or free some space, and close any program that holds its files"
        raise OutputError(f"cannot write to `{folder}`: {error.strerror or error}", hint) from None


def _check_targets(folder: Path, names: Collection[str], inputs: Collection[Path]) -> None:
    for target in (folder / name for name in names):
        if target.is_dir() or target.resolve() in inputs:
            what = "a folder" if target.is_dir() else "a file that this run reads"
            raise OutputError(f"`{target}` is {what}, and would be replaced", "choose another folder with `--output`")


def _write(path: Path, content: Content) -> str:
    digest = hashlib.sha256()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        for chunk in [content] if isinstance(content, bytes) else content:
            digest.update(chunk)
            file.write(chunk)
        file.flush()
        os.fsync(file.fileno())
    return digest.hexdigest()


def _replace_all(folder: Path, staging: Path, new: Manifest, inputs: Collection[Path]) -> None:
    manifest = staging.with_name("written.json")

    def record(entries: Manifest) -> None:
        _write(staging / manifest.name, json.dumps(entries, indent=1).encode())
        (staging / manifest.name).replace(manifest)

    old: Manifest = {}
    with suppress(FileNotFoundError, ValueError, TypeError, AttributeError):
        old = {name: list(digests) for name, digests in json.loads(manifest.read_bytes()).items()}
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    # Both versions are on record while files move, so that the run after a kill still knows them as its own.
    record({name: old.get(name, []) + new.get(name, []) for name in old | new})
    for name in reversed(new):
        if name == RESULTS:
            for stale in old.keys() - new.keys():
                _remove_if_unchanged(folder.resolve(), stale, old[stale], inputs)
        (staging / name).replace(folder / name)
    record(new)


def _remove_if_unchanged(folder: Path, name: str, digests: Collection[str], inputs: Collection[Path]) -> None:
    """A file that someone has edited since is theirs."""
    path = (folder / name).resolve()
    if not (path.is_relative_to(folder) and path.is_file()) or path in inputs:
        return
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() not in digests:
            return
    path.unlink()
    while (path := path.parent) != folder and not any(path.iterdir()):
        path.rmdir()
