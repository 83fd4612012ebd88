"""All-or-nothing writing: work in a hidden folder beside the target, then move into place."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def _scratch(folder: Path) -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix=".perceptron-anim-", dir=folder)


def check_writable(path: Path, root: Path) -> None:
    """Refuse a target that `staged(root)` could not deliver, by trying its name there."""
    try:
        if not root.is_dir():
            raise ValueError(f"cannot write {path}: there is no folder {root}")
        if path.exists() and not path.is_file():
            raise ValueError(f"cannot write {path}: it is a folder or a device, not a file")
        with _scratch(root) as scratch:
            Path(scratch, path.name).touch()
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from error


def files_in(folder: Path) -> list[Path]:
    """Every file below `folder`."""
    return sorted(path for path in folder.rglob("*") if path.is_file())


@contextmanager
def staged(root: Path, outdated: Iterable[Path] = ()) -> Iterator[Path]:
    """Yield an empty stand-in for the folder `root`, whose files move there on success.

    `outdated` files, read only then, are removed in the same all-or-nothing step.
    """
    with _scratch(root) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        old.mkdir()
        yield new
        moves = {(root / file.relative_to(new)).resolve(): file for file in files_in(new)}
        _deliver(moves, [path for path in outdated if path.resolve() not in moves], old)


def _deliver(moves: dict[Path, Path], outdated: list[Path], attic: Path) -> None:
    for target, file in moves.items():
        if target.is_file():
            shutil.copymode(target, file)
        elif target.exists():
            raise ValueError(f"cannot write {target}: it is a folder or a device, not a file")
    absent = [target for target in moves if not target.exists()]
    # One rename is atomic by itself. Several need the earlier files kept until the last is done.
    at_risk = [path for path in (*moves, *outdated) if path.exists()]
    kept = {path: attic / str(k) for k, path in enumerate(at_risk)}
    try:
        if len(moves) + len(outdated) > 1:
            for path, copy in kept.items():
                path.replace(copy)
        for target, file in moves.items():
            target.parent.mkdir(exist_ok=True)
            file.replace(target)
    except BaseException:
        for target in absent:
            target.unlink(missing_ok=True)
        for path, copy in kept.items():
            if copy.exists():
                copy.replace(path)
        raise


def refuse_input(path: str | os.PathLike[str], inputs: Iterable[str | int]) -> None:
    """Refuse to write over a file that was read, under any name. 0 is standard input."""
    for source in inputs:
        with suppress(OSError):  # one of the two does not exist
            if os.path.samestat(Path(path).expanduser().stat(), os.stat(source)):  # noqa: PTH116
                raise ValueError(f"{path} is the input file; choose another name for the output")
