"""Constants of a recorded search."""

from sokoscope.solver.engine.codes import PRUNED

# What a line is. The four verdicts come first, with their usual codes.
WORDS = ("new", "cheaper", "duplicate", "pruned", "generated", "expand", "start")
GENERATED, EXPAND, START = range(PRUNED + 1, PRUNED + 4)

# Values are kept in millionths.
UNIT = 10**6
ENDLESS = 2**62
ABSENT = -ENDLESS - 1

# Why the scanner stopped.
AT_END, AT_DIRECTIVE, AT_FIRST_POSITION, AT_BAD_SQUARE, AT_BAD_VALUE, AT_STEP_LIMIT = range(6)
