"""The largest inputs that Sokoscope takes."""

MAX_SIDE = 128
MAX_BOXES = 2_000
MAX_LEVELS = 20_000
MAX_FILE_BYTES = 10 * 2**20
MAX_MOVES = 1_000_000
