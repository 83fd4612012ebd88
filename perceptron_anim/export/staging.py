"""All-or-nothing writing: work in a hidden folder beside the target, then move into place."""

import os
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def check_writable(path: Path, root: Path) -> None:
    """Refuse a target that `staged(root)` could not deliver, by trying its name there."""
    try:
        if not root.is_dir():
            raise ValueError(f"cannot write {path}: there is no folder {root}")
        check_replaceable(path)
        for folder in {root, path.resolve().parent if path.is_symlink() else root}:
            with scratch(folder) as trial:
                (trial / path.name).touch()
    except OSError as error:
        raise ValueError(f"cannot write {path}: {error.strerror}") from error


def check_replaceable(path: Path) -> None:
    """Refuse to take the place of anything but an ordinary file that may be written."""
    with suppress(FileNotFoundError):
        protected = is_protected(path)
        if not path.is_file():
            raise ValueError(f"cannot write {path}: it is a folder or a device, not a file")
        if protected:
            raise ValueError(f"cannot write {path}: it is write-protected")


def is_protected(path: Path) -> bool:
    """A rename ignores a file's permissions, and `os.access` does too for root."""
    return not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def files_in(folder: Path) -> list[Path]:
    """Every file below `folder`."""
    return sorted(path for path in folder.rglob("*") if path.is_file())


@contextmanager
def scratch(root: Path) -> Iterator[Path]:
    """A hidden folder in `root`. On Windows, `tempfile`'s would hang or make its files private."""
    folder = _hidden(root)
    try:
        folder.mkdir()
        yield folder
        # Not in a `finally`, where an interrupt could come before signals are held back.
        shutil.rmtree(folder, ignore_errors=True)
    except BaseException:
        with _undisturbed():
            shutil.rmtree(folder, ignore_errors=True)
        raise


@contextmanager
def staged(root: Path) -> Iterator[Path]:
    """Yield an empty stand-in for the folder `root`, whose files move there on success."""
    with scratch(root) as folder:
        yield folder
        deliver(folder, root)


def deliver(
    folder: Path, root: Path, stale: Iterable[Path] = (), precious: Iterable[Path] = ()
) -> list[Path]:
    """Move `folder`'s files to `root` and remove the `stale` ones, or else change nothing.

    `precious` files are renamed rather than replaced. Returns their new names.
    """
    with _undisturbed(), ExitStack() as undo:

        def move(source: Path, target: Path) -> Path:
            source.replace(target)
            undo.callback(target.replace, source)
            return target

        backups = [move(path, _backup(path)) for path in precious]
        ready = {}
        for file in files_in(folder):
            target = root / file.relative_to(folder)
            check_replaceable(target)
            target = target.resolve()
            if not target.parent.exists():
                target.parent.mkdir()
                undo.callback(target.parent.rmdir)
            # A link may lead to another file system, which a rename cannot reach.
            ready[target] = near = _hidden(target.parent)
            undo.callback(near.unlink, missing_ok=True)
            shutil.move(file, near, shutil.copyfile)
            if target.exists():
                shutil.copymode(target, near)
        # One rename is atomic by itself. Several need the earlier files kept until the last is
        # done, and outside the scratch folder, so that they outlast even a failed rollback.
        replaced = [path for path in ready if len(ready) > 1 and path.exists()]
        earlier = [move(path, _hidden(path.parent)) for path in (*stale, *replaced)]
        for target, near in ready.items():
            move(near, target)
        undo.pop_all()
        for path in earlier:
            path.unlink()
    return backups


def _hidden(folder: Path) -> Path:
    return folder / f".perceptron-anim-{os.urandom(8).hex()}"


def _backup(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.bak{k if k > 1 else ''}") for k in count(1))
    return next(name for name in names if not os.path.lexists(name))


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Hold back until afterwards the signals that end a program or run its own code."""
    with ExitStack() as restore:
        held = restore.enter_context(ExitStack())
        if threading.current_thread() is threading.main_thread():  # no other may set handlers
            for number in signal.Signals:
                usual = signal.getsignal(number)
                if callable(usual) or (usual == signal.SIG_DFL and number.name in _ENDINGS):
                    restore.callback(signal.signal, number, usual)
                    signal.signal(number, lambda n, _: held.callback(signal.raise_signal, n))
        yield


def refuse_input(path: str | os.PathLike[str], inputs: Iterable[str | int]) -> None:
    """Refuse to write over a file that was read, under any name. 0 is standard input."""
    for source in inputs:
        with suppress(OSError):  # one of the two does not exist
            if os.path.samestat(Path(path).expanduser().stat(), os.stat(source)):  # noqa: PTH116
                raise ValueError(f"{path} is the input file; choose another name for the output")
