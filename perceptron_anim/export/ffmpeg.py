"""Piping frames to the ffmpeg that imageio installs."""

import errno
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from imageio_ffmpeg import get_ffmpeg_exe

from .clip import Clip, Pixels


def encode(clip: Clip, pictures: Iterable[Pixels], options: Sequence[str], path: Path) -> None:
    """Run ffmpeg on `pictures`, one a tick. imageio's own writer would ignore a failure."""
    source = "-v error -y -f rawvideo -pix_fmt rgb0 -s {}x{} -r {} -i -".format(
        *clip.size, clip.fps
    )
    command = [get_ffmpeg_exe(), *source.split(), *options, f"file:{path}"]
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log, pipesize=1 << 20)
        assert process.stdin
        try:
            with process.stdin as pipe:
                for pixels in pictures:
                    pipe.write(pixels.data)
            failed = process.wait() != 0
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL):  # the latter is Windows' dead pipe
                raise
            failed = True
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)  # let it finish saying why
        finally:
            process.kill()
            process.wait()
        if failed:
            log.seek(0)
            raise OSError(f"ffmpeg stopped with status {process.returncode}. {log.read()}".strip())
