"""One export, as a whole process: python contenders.py NAME OUTPUT FRAMES.

All draw a frame for each update: shaded regions, the line, the samples, a ring, a status line
and the error curve.
"""

import subprocess
import sys

import numpy as np
from scene import FPS, RATE, SIZE, first_updates, overlapping

EDGE = 3.5


def ours(path, frames):
    from perceptron_anim import Perceptron, TrainingRecorder, animate

    X, y = overlapping()
    visits = first_updates(X, y, frames - 1)[-1][0]
    recorder = TrainingRecorder(Perceptron(RATE, tie="negative"))
    recorder.fit(X, y, order=np.arange(visits) % len(X))
    saved = animate(recorder, panels=("boundary", "errors"), tween=0, max_frames=None, hold=0).save(
        path
    )
    assert saved.frames == frames


class Plot:
    """The scene in ordinary matplotlib."""

    def __init__(self, frames):
        import matplotlib

        matplotlib.use("agg")
        self.X, self.y = overlapping()
        self.updates = first_updates(self.X, self.y, frames)
        weights = np.array([w for _, _, w in self.updates])
        self.errors = ((weights[:, :2] @ self.X.T + weights[:, 2:] > 0) != self.y).sum(axis=1)

    def axes(self):
        from matplotlib import pyplot

        self.figure = pyplot.figure(figsize=np.divide(SIZE, 100), dpi=100)
        self.plane, self.chart = self.figure.subplots(1, 2, width_ratios=(3, 2))
        self.plane.set(xlim=(-EDGE, EDGE), ylim=(-EDGE, EDGE), xlabel="x1", ylabel="x2")
        self.plane.set_facecolor("#fdebd8")
        self.chart.set(xlim=(0, len(self.errors)), ylim=(0, self.errors.max()))
        self.chart.set(xlabel="update", ylabel="misclassified")
        return self

    def artists(self):
        colours = np.array(["#D55E00", "#0072B2"])[self.y]
        self.moving = [
            *self.plane.fill([0], [0], color="#d8e8f5", linewidth=0),
            *self.plane.plot([], [], color="black", linewidth=2),
            self.plane.scatter(*self.X.T, c=colours, edgecolors="white", zorder=3),
            *self.plane.plot([], [], "ko", markersize=14, fillstyle="none", zorder=4),
            *self.chart.plot([], [], color="C0"),
            self.plane.text(0.5, 0.93, "", size=14, ha="center", transform=self.figure.transFigure),
        ]
        return self

    def pose(self, k):
        region, line, _, ring, curve, status = self.moving
        _, i, w = self.updates[k]
        normal = w[:2] / np.hypot(*w[:2])
        foot, along = -w[2] * normal / np.hypot(*w[:2]), 6 * np.array([-normal[1], normal[0]])
        far = normal * (6 + np.hypot(*foot))
        region.set_xy([foot - along, foot + along, foot + along + far, foot - along + far])
        line.set_data(*np.transpose([foot - along, foot + along]))
        ring.set_data(self.X[[i], 0], self.X[[i], 1])
        curve.set_data(np.arange(k + 1), self.errors[: k + 1])
        status.set_text("update {}   w = ({:+.2f}, {:+.2f})   b = {:+.2f}".format(k + 1, *w))
        return self.moving


def _writer(path):
    import imageio_ffmpeg
    import matplotlib

    matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
    return {"writer": "ffmpeg" if path.endswith(".mp4") else "pillow", "fps": FPS}


def stock(path, frames):
    """What tutorials do."""
    from matplotlib.animation import FuncAnimation

    plot = Plot(frames).axes().artists()
    FuncAnimation(plot.figure, plot.pose, frames).save(path, **_writer(path))


def tuned(path, frames):
    """What an expert does: blit, and pipe the pixels to ffmpeg."""
    import imageio_ffmpeg

    plot = Plot(frames).axes().artists()
    canvas = plot.figure.canvas
    for artist in plot.moving:
        artist.set_animated(True)
    canvas.draw()
    backdrop = canvas.copy_from_bbox(plot.figure.bbox)
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-y", "-v", "error", "-f", "rawvideo"]
    command += ["-s", "{}x{}".format(*SIZE), "-pix_fmt", "rgba", "-r", str(FPS), "-i", "-"]
    if path.endswith(".mp4"):
        command += ["-pix_fmt", "yuv420p"]
    else:
        command += [
            "-lavfi",
            "split[x][y];[x]palettegen[colours];[y][colours]paletteuse=dither=none",
        ]
    encoder = subprocess.Popen([*command, path], stdin=subprocess.PIPE)
    for k in range(frames):
        canvas.restore_region(backdrop)
        for artist in plot.pose(k):
            plot.figure.draw_artist(artist)
        encoder.stdin.write(canvas.buffer_rgba())
    encoder.stdin.close()
    assert encoder.wait() == 0


def celluloid(path, frames):
    from celluloid import Camera

    plot = Plot(frames).axes()
    camera = Camera(plot.figure)
    for k in range(frames):
        plot.artists().pose(k)
        camera.snap()
    camera.animate().save(path, **_writer(path))


def gif(path, frames):
    import gif

    plot = Plot(frames)
    frame = gif.frame(lambda k: plot.axes().artists().pose(k))
    gif.save([frame(k) for k in range(frames)], path, duration=1000 // FPS)


if __name__ == "__main__":
    name, output, count = sys.argv[1:]
    {f.__name__: f for f in (ours, stock, tuned, celluloid, gif)}[name](output, int(count))
