"""The search engine, compiled by Cython. Private: use `sokoscope.solver.Search`.

Each module is plain Python, and the .pxd file beside it gives its C types. Where there is no
compiler, the same files run interpreted.
"""

from sokoscope.solver.engine.memory import COMPILED

__all__ = ["COMPILED"]
