"""The `perceptron-anim` command: flags to library calls."""

import errno
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NoReturn

from .flags import PROGRAM, parse
from .interrupts import interruptible


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command. The status is 2 for bad input, 1 for a failed write, 130 if interrupted."""
    try:
        with interruptible(), warnings.catch_warnings():
            warnings.showwarning = _warn
            flags = parse(sys.argv[1:] if argv is None else argv)
            from .outputs import produce  # here, so that --help does not wait for NumPy

            produce(flags)
    except ValueError as error:
        return _fail(error, 2)
    except OSError as error:
        dead_pipe = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
        if error.errno not in (dead_pipe, errno.EPIPE) or error.filename:
            return _fail(error, 1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _fail("interrupted", 130)
    return 0


def run() -> NoReturn:
    """The console script. The process is ours here, and short, so spare it most collecting."""
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    sys.exit(status)


def _fail(reason: object, status: int) -> int:
    with suppress(OSError):  # after a hang-up there is no terminal to tell
        print(f"{PROGRAM}: error: {reason}", file=sys.stderr)
    return status


def _warn(message: Any, *_: Any, **__: Any) -> None:
    print(f"{PROGRAM}: warning: {message}", file=sys.stderr)
