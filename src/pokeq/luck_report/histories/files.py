"""The files that some paths stand for, in folders and in zips."""

import errno
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from glob import glob
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pokeq.errors import PokeqError
from pokeq.luck_report.histories.hand import HistoryError

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

# What reading a file, or unpacking a damaged zip, can raise.
READ_ERRORS = (OSError, EOFError, ValueError, NotImplementedError, BadZipFile, zlib.error)

# Histories pack to about a tenth. A zip may unpack to this many times its size, or to the floor.
_MOST_GROWTH = 200
_UNPACKED_FLOOR = 64 << 20

# Rooms write these. Other files in a folder or a zip are read too, but need not hold hands.
_HISTORY_SUFFIXES = (".txt", ".xml", ".log", ".zip")


class HistoryFile(NamedTuple):
    """One file. `weight` is its bytes on disk, and `size` its bytes when unpacked."""

    name: str
    open: Callable[[], IO[bytes]]
    should_hold_hands: bool
    weight: int = 0
    size: int = 0


def files_on_disk(paths: Paths) -> list[HistoryFile]:
    """Every file that the paths name or hold. A path that doesn't exist is an `OSError`."""
    several = isinstance(paths, Iterable) and not isinstance(paths, str | bytes)
    files: list[HistoryFile] = []
    visited: set[Path] = set()
    for given in paths if several else [paths]:  # type: ignore[union-attr]
        if not isinstance(given, str | os.PathLike):
            raise TypeError(f"a path must be text or a Path, not {type(given).__name__}")
        if given == "" or "\0" in str(given):
            raise PokeqError(
                "a path is empty or has a null character: name a file, a folder or a zip"
            )
        for path in _expanded(os.path.expanduser(given)):
            files += _files_at(Path(path), visited, is_named=True)
    return files


def _expanded(path: str) -> list[str]:
    """The path itself, or what its `*` and `?` match, which Windows shells leave to programs."""
    if os.path.exists(path) or not {"*", "?", '"'} & set(path):
        os.stat(path)
        return [path]
    if '"' in path:  # Windows reads the end of "My hands\" as a quote within the name.
        raise FileNotFoundError(errno.ENOENT, "Leave out the backslash before the quote", path)
    # Brackets are common in the names of tournaments, and so of their files.
    if matches := sorted(glob(path.replace("[", "[[]"), recursive=True)):
        return matches
    raise FileNotFoundError(errno.ENOENT, "No file matches", path)


def _files_at(path: Path, visited: set[Path], is_named: bool = False) -> Iterator[HistoryFile]:
    try:
        size = path.stat().st_size
        if (real_path := path.resolve()) in visited:
            return
        visited.add(real_path)
        if path.is_dir():
            for entry in sorted(path.iterdir()):
                if not _is_hidden(entry.name):
                    yield from _files_at(entry, visited)
        elif is_named or path.is_file():
            expected = is_named or _is_history(path)
            yield HistoryFile(str(path), lambda: path.open("rb"), expected, size, size)
    except OSError as error:
        yield _refused(str(path), cause_of(error))


def dropped_file(name: str, opener: Callable[[], IO[bytes]], size: int) -> list[HistoryFile]:
    """A file that a page was given, by its path from what was dropped. None if it is hidden."""
    path = PurePosixPath(name)
    if any(map(_is_hidden, path.parts[1:])):
        return []
    return [HistoryFile(name, opener, len(path.parts) == 1 or _is_history(path), size, size)]


def files_within(file: HistoryFile) -> Iterator[HistoryFile]:
    """A zip's files, each to be read before the next is asked for. Any other file is itself."""
    if not _is_zip(file.name):
        yield file
        return
    try:
        with file.open() as stream, ZipFile(stream) as archive:
            room = max(_MOST_GROWTH * file.weight, _UNPACKED_FLOOR)
            for member in archive.infolist():
                inside = PurePosixPath(member.filename)
                if member.filename.endswith("/") or any(map(_is_hidden, inside.parts)):
                    continue
                name = f"{file.name}/{member.filename}"
                if reason := _refusal(member, room):
                    yield _refused(name, reason)
                else:
                    room -= member.file_size
                    sizes = member.compress_size, member.file_size
                    opener = partial(archive.open, member)
                    yield HistoryFile(name, opener, _is_history(inside), *sizes)
    except READ_ERRORS as error:
        yield _refused(file.name, cause_of(error))


def _refusal(member: ZipInfo, room: int) -> str:
    if member.flag_bits & 1:
        return "the zip has a password: unpack it first"
    if _is_zip(member.filename):
        return "a zip inside a zip is not read: unpack the outer one"
    # Only these two stop at the size that the zip states.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "the zip is packed by a method other than deflate: unpack it first"
    if member.file_size > room:
        return f"the zip unpacks to over {_MOST_GROWTH} times its size, too large to be histories"
    return ""


def cause_of(error: Exception) -> str:
    """One of `READ_ERRORS`, as the reason for a skip."""
    if isinstance(error, HistoryError):
        return str(error)
    if isinstance(error, OSError):
        return f"can't read the file: {error.strerror or error}"
    return f"the zip is damaged: {error}"


def _refused(name: str, reason: str) -> HistoryFile:
    def refuse() -> IO[bytes]:
        raise HistoryError(reason)

    return HistoryFile(name, refuse, should_hold_hands=True)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") and name != ".."


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_history(path: PurePath) -> bool:
    return path.suffix.lower() in _HISTORY_SUFFIXES
