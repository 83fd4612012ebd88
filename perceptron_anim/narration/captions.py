"""Every built-in phrase, so that a picture can speak another language."""

from collections.abc import Mapping
from pathlib import Path
from string import Formatter

from ..basics import checks

# A key that ends in `_one` is used when `n` is 1.
CAPTIONS = {
    "title": "{learner} on {data}",
    "title_features": "{learner} on {data}, {features}",
    "title_comparison": "{n} runs compared",
    "unnamed_data": "{n} samples",
    "unnamed_data_one": "one sample",
    "own_loop": "Training",
    "quadratic": "quadratic features",
    "cubic": "cubic features",
    "custom_features": "custom features",
    "raw_features": "raw features",
    "standardized": "standardised",
    "rate": "rate {rate}",
    "decaying": "rate {rate}, scheduled",
    "batch_size": "batches of {n}",
    "batch_size_one": "by sample",
    "start_at": "start {start}",
    "run": "Run {n}",
    # The legend
    "class": "class {label}",
    "misclassified": "misclassified",
    "held_out": "held out",
    "unseen": "new point",
    "working_line": "working line",
    "hidden_unit": "hidden unit",
    "some_units": "{n} of {total} hidden units",
    "margin_lines": "score ±1",
    "best_separator": "best separator",
    "probability": "deeper shade: surer",
    "alpha": "larger: more α",
    "residual": "residual",
    "old_line": "line before",
    "current_sample": "this sample",
    # The status line
    "epoch_count": "epoch {n}",
    "update_count": "update {n} of {total}",
    "visit_count": "visit {n} of {total}",
    "error_count": "{n} of {total} misclassified",
    "short_error_count": "{n} wrong",
    "loss_value": "loss {loss}",
    # The verdict
    "converged": "Converged after {n} updates",
    "converged_one": "Converged after 1 update",
    "not_converged": "Not converged after {n} updates",
    "not_converged_one": "Not converged after 1 update",
    "working_converged": "Working weights converged after {n} updates",
    "working_converged_one": "Working weights converged after 1 update",
    "settled": "Settled within {n} updates",
    "stalled": "Stalled within {n} updates",
    "stopped": "Stopped after {n} updates",
    "stopped_one": "Stopped after 1 update",
    "diverged": "Diverged after {n} updates",
    "diverged_one": "Diverged after 1 update",
    "brief_converged": "Converged",
    "brief_not_converged": "Not converged",
    "brief_settled": "Settled",
    "brief_stalled": "Stalled",
    "brief_stopped": "Stopped",
    "brief_diverged": "Diverged",
    "hint_rate": "Try a smaller learning rate",
    "hint_scale": "Try standardising the features",
    "all_correct": "all {n} classified correctly",
    "all_correct_one": "the sample is classified correctly",
    # The boundary panel
    "no_line": "there is no line",
    "no_boundary": "no boundary in view",
    "line_outside": "the line is outside the view",
    "arrow_scale": "arrows × {scale}",
    "direction": "direction of {w}",
    "old_weights": "old {w}",
    "subset": "{n} of {total} samples drawn",
    # The update panel
    "start": "Starting weights",
    "weights_now": "weights",
    "wrong_side": "Sample {n} was on the wrong side",
    "on_the_line": "Sample {n} was on the boundary",
    "right_side": "Sample {n} was right: no change",
    "right_but_moves": "Sample {n} was right, but {w} still moves",
    "wrong_no_change": "Sample {n} was wrong: no change",
    "confused": "Sample {n} is {true}, but {rival} won",
    "tied": "Sample {n} is {true}, tied with {rival}",
    "residual_of": "Sample {n} was off by {residual}",
    "recorded": "Recorded step {n}",
    "whole_epoch": "Epoch {epoch}: {n} updates",
    "whole_epoch_one": "Epoch {epoch}: 1 update",
    "skipping": "Skipping through {n} updates",
    "skipping_one": "Skipping through 1 update",
    "batch": "A batch of {n} samples",
    "whole_batch": "All {n} samples at once",
    "batch_errors": "{n} of them misclassified",
    "mean_step": "mean step",
    "fixed": "fixed",
    "question": "Sample {n}: right or wrong?",
    "question_fit": "Sample {n}: how far off?",
    "tie_is_wrong": "a tie is a mistake",
    "on_a_mistake": "On a mistake:  {rule}",
    "the_rule": "The rule:  {rule}",
    "line": "line",
    "boundary": "boundary",
    "score": "score",
    "scores": "scores",
    "true_class": "true class",
    "true_score": "true score",
    "rival": "rival",
    "loss_word": "loss",
    "before": "before",
    "change": "change",
    "after": "after",
    "working_weights": "working weights",
    "some_weights": "{n} of {total} weights shown",
    # The other panels
    "errors": "Misclassified samples",
    "error_rate": "Misclassified, %",
    "loss": "Mean loss",
    "recorded_loss": "Recorded loss",
    "weights": "Weights",
    "landscape": "Loss landscape",
    "neuron": "The neuron",
    "network": "The network",
    "neuron_sample": "Forward pass, sample {n}",
    "output": "output",
    "target": "target",
    "tie": "tie",
    "log_scale": "log scale",
    "log": "log",
    "training": "training",
    "update": "update",
    "sample": "visit",
    "epoch": "epoch",
    "mistakes": "Mistakes: {n}",
    "mistakes_of": "Mistakes: {n} of at most {bound}",
    "no_separator": "No bound: nothing separates these classes",
    "nonzero_start": "No bound: the theorem needs a zero start",
    "varying_rate": "No bound: the theorem needs a constant rate",
    # The geometry, and data beyond two features
    "target_line": "target line",
    "target_plane": "target plane",
    "weight_space": "Weight space",
    "all_right": "all right",
    "none_right": "no region gets all right",
    "path": "path of {w}",
    "mistake_count": "mistakes, k",
    "space_heading": "Feature space",
    "plane": "the plane",
    "old_plane": "plane before",
    "before_lift": "before the lift",
    "no_plane": "there is no plane",
    "plane_outside": "the plane is outside the box",
    "hidden_heading": "Hidden layer",
    "bent_grid": "input grid",
    "scores_heading": "Scores",
    "distance": "distance from the boundary",
    "brief_distance": "distance",
    "rival_margin": "margin over the best rival",
    "brief_margin": "margin",
    "fixed_direction": "a fixed direction",
    "rival_wins": "a rival wins",
    "its_move": "this sample's move",
    "above_zero": "weight > 0",
    "below_zero": "weight < 0",
    "alphas": "Each sample's α",
    "gram": "Gram matrix",
    "epochs": "Updates in each epoch",
    "brief_epochs": "Updates",
    # Storyboards
    "board_start": "Start",
    "board_update": "Update {n}",
    "board_sample": "Update {n}: sample {sample}",
    # Step tables
    "step": "step",
    "sample_number": "sample",
    "label": "label",
    "run_name": "run",
    # Alt text
    "description": "Animation: {title}. {runs}",
    "still_description": "{title}. {runs}",
    "describe_classes": "A decision boundary moves among {n} samples of {classes} classes.",
    "describe_classes_one": "A decision boundary moves towards one sample.",
    "describe_regression": "A line moves to fit {n} samples.",
    "describe_run": "Training on {n} samples of {classes} classes.",
    "describe_run_one": "Training on one sample.",
    "describe_fit": "Fitting {n} samples.",
    "describe_samples": "{n} samples of {classes} classes.",
    "describe_points": "{n} samples.",
    "describe_weights": "It ends at {weights}.",
    # The built-in learners and datasets
    "name_perceptron": "Perceptron",
    "name_pocket": "Pocket perceptron",
    "name_averaged": "Averaged perceptron",
    "name_voted": "Voted perceptron",
    "name_mira": "MIRA",
    "name_adaline": "Adaline",
    "name_delta": "Delta rule",
    "name_logistic": "Logistic regression",
    "name_hinge": "Hinge loss",
    "name_kernel": "Kernel perceptron",
    "name_network": "Network",
    "name_linear": "linear data",
    "name_blobs": "blobs",
    "name_xor": "XOR data",
    "name_circles": "circles",
    "name_moons": "moons",
    "name_spiral": "a spiral",
    "name_regression": "a noisy line",
    "name_admissions": "admissions",
    "name_iris": "Iris",
    "name_digits": "handwritten digits",
    "name_wine": "wines",
    "name_breast_cancer": "breast cancer data",
    "name_and_gate": "the AND gate",
    "name_or_gate": "the OR gate",
    "name_nand_gate": "the NAND gate",
    "name_xor_gate": "the XOR gate",
    "name_two_lines": "two lines",
    "name_nudge": "one sample",
    "name_cone": "five points",
    "name_li_hang": "Li Hang's example",
}


LANGUAGES = ("en", "es", "ja", "zh")
_NAMES = {phrase: key for key, phrase in CAPTIONS.items() if key.startswith("name_")}


class Captions:
    """The phrases of a language, with a user's replacements. `w` names the weights in them."""

    def __init__(
        self, replacements: Mapping[str, str] | None = None, language: str = "en", w: str = "w"
    ) -> None:
        if not isinstance(replacements or {}, Mapping):
            raise ValueError(f"captions must map names to phrases, not {replacements!r}")
        self._own, self._w, self.phrases = dict(replacements or {}), w, dict(CAPTIONS)
        for key, phrase in self._own.items():
            if key not in CAPTIONS:
                hint = checks.suggestion(key, CAPTIONS) or "; the manual lists them all"
                raise ValueError(f"there is no caption {key!r}{hint}")
            _check(key, phrase)
        shipped = translation(checks.choice("language", language, LANGUAGES))
        self.foreign = [*shipped.values(), *self._own.values()]  # which may need another font
        for phrases in (shipped, self._own):
            # A language with no singular needs only the general phrase.
            self.phrases |= {f"{k}_one": v for k, v in phrases.items() if f"{k}_one" in CAPTIONS}
            self.phrases |= phrases

    def __call__(self, key: str, **values: object) -> str:
        """The phrase, filled in. Whole numbers get thousands separators."""
        singular = f"{key}_one"
        phrase = self.phrases[singular if values.get("n") == 1 and singular in CAPTIONS else key]
        texts = {name: f"{v:,}" if isinstance(v, int) else v for name, v in values.items()}
        return phrase.format(**{"w": self._w, **texts})

    def name(self, english: str) -> str:
        """What a built-in learner or dataset is called. Any other name stays as it is."""
        return self(_NAMES[english]) if english in _NAMES else english

    def replaced(self, key: str) -> bool:
        """Whether the user gave this phrase."""
        return key in self._own


def translation(language: str) -> dict[str, str]:
    """The phrases that ship for a language."""
    if language == "en":
        return {}
    import tomllib

    return tomllib.loads(
        Path(__file__).with_name("languages").joinpath(f"{language}.toml").read_text("utf-8")
    )


def _check(key: str, phrase: object) -> None:
    allowed = _fields(CAPTIONS[key.removesuffix("_one")])
    try:
        fits = isinstance(phrase, str) and _fields(phrase) <= allowed
    except ValueError:
        fits = False
    if not fits:
        fields = ", ".join(f"{{{name}}}" for name in sorted(allowed)) or "no {fields}"
        raise ValueError(f"the caption {key!r} must be text with {fields} to fill, not {phrase!r}")


def _fields(phrase: str) -> set[str]:
    parts = Formatter().parse(phrase)
    return {name + (spec or "") + (how or "") for _, name, spec, how in parts if name is not None}
