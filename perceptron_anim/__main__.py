"""`python -m perceptron_anim`."""

from .cli import run

if __name__ == "__main__":
    run()
