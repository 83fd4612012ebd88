"""Redraw the README's animations: python docs/make_media.py"""

from pathlib import Path

from perceptron_anim.cli import main

TILE = "--panels boundary --size 420x460 --max-frames 150 --max-bytes 700kB"
PICTURES = {
    "linear": "linear",
    "xor": f"xor --title XOR {TILE}",
    "moons": f"moons --features cubic --title Features {TILE}",
    "kernel": f"circles --learner kernel --title Kernel {TILE}",
    "spiral": f"spiral --every epoch --theme dark --title Network {TILE}",
    "iris": f"iris --standardize --epochs 5 --title Multiclass {TILE}",
    "admissions": f"admissions --title Trail {TILE}",
}

if __name__ == "__main__":
    for name, flags in PICTURES.items():
        if main([*flags.split(), "-o", str(Path(__file__).parent / "media" / f"{name}.gif")]):
            raise SystemExit(1)
