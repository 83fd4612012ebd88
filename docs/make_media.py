"""Redraw the pictures of the README and the manual: python docs/make_media.py"""

from pathlib import Path

from perceptron_anim.cli import main

TILE = "--panels boundary --size 420x460 --max-frames 150 --max-bytes 700kB"
PICTURES = {
    "linear.gif": "linear",
    "views.png": "linear --start zeros --panels boundary,neuron,margin --trail update --still 5",
    "storyboard.png": "li-hang --storyboard --size 960x640",
    "xor.gif": f"xor --title XOR {TILE}",
    "moons.gif": f"moons --features cubic --title Features {TILE}",
    "kernel.gif": f"circles --learner kernel --title Kernel {TILE}",
    "spiral.gif": f"spiral --every epoch --theme dark --title Network {TILE}",
    "iris.gif": f"iris --standardize --epochs 5 --title Multiclass {TILE}",
    "admissions.gif": f"admissions --title Trail {TILE}",
}

if __name__ == "__main__":
    for name, flags in PICTURES.items():
        if main([*flags.split(), "-o", str(Path(__file__).parent / "media" / name)]):
            raise SystemExit(1)
