"""The stated limits. Each is checked before the work that it bounds is begun."""

TABLE_BYTES = 100_000_000
SAMPLES = 1_000_000
COLUMNS = 16_384  # as in a spreadsheet
CELLS = 50_000_000
LINES = 3 * SAMPLES  # leaves room for an empty line after every row
LINE_LENGTH = 1_000_000
SHEET_ROWS = 1_048_576
SHEET_CELLS = 20_000_000  # gaps included; far more than the size limit lets a sheet fill
IMAGES = 20_000
IMAGE_PIXELS = 128 * 128
VISITS = 20_000_000
CLASSES = 10
PIXELS = 4096
FRAMES = 20_000
RUNS = 6
# Samples times visits, for the learners that look at every sample on an update.
COMPARISONS = 10_000_000_000
# Samples times features, and features, after a polynomial map.
MAPPED_NUMBERS = 50_000_000
MAPPED_FEATURES = 20_000
# Weights that are stored, or asked for at once.
RECORDED_NUMBERS = 250_000_000
# The margin of a kernel needs its whole Gram matrix.
KERNEL_MARGIN_SAMPLES = 2_000


def enforce(amount: float, limit: int, what: str, advice: str = "") -> None:
    """Refuse an amount that is over its limit."""
    if amount > limit:
        raise ValueError(
            f"{amount:,} {what} is over the limit of {limit:,}{advice and '; '}{advice}"
        )
