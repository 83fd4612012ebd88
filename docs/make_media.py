"""Redraw the pictures of the README and the manual: python docs/make_media.py"""

import shlex
from pathlib import Path

from perceptron_anim.cli import main

TILE = "--hide legend --text-scale 1.25 --size 420x460 --max-frames 150 --max-bytes 700kB"
PICTURES = {
    "linear.gif": "linear",
    "views.png": "linear --start zeros --panels boundary,neuron,margin --trail update --still 5",
    "storyboard.png": "li-hang --storyboard --size 960x640",
    "xor.gif": f"xor --panels boundary --title XOR {TILE}",
    "lifted.gif": f"lift-circles --panels space --title 'Circles, lifted' {TILE}",
    "hidden.gif": f"hidden --panels hidden --title 'XOR, bent' {TILE}",
    "weight-space.gif": f"weight-space --panels weight-space --title 'The feasible cone' {TILE}",
    "digits.gif": f"digits --panels image --title '0 or 7?' {TILE}",
    "spiral.gif": f"spiral --panels boundary --every epoch --theme dark --title Network {TILE}",
}

if __name__ == "__main__":
    for name, flags in PICTURES.items():
        if main([*shlex.split(flags), "-o", str(Path(__file__).parent / "media" / name)]):
            raise SystemExit(1)
