import gc
import weakref

from support.commands import VAST

from sokoscope.solver import Settings, loads, solve
from sokoscope.solver.tools.verification import Verifier


def test_a_verifier_that_is_dropped_midway_frees_its_search_at_once():
    level = loads(VAST)[0]
    verifier = Verifier(
        level, [solve(level, algorithm="fess").solution.lurd], Settings(cost="moves")
    )
    while verifier.search is None:
        assert not verifier.run(seconds=0)
    search = weakref.ref(verifier.search)
    gc.disable()
    try:
        del verifier
        assert search() is None
    finally:
        gc.enable()
