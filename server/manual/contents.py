"""The files that make up the manual."""

from pathlib import Path

from sokoscope import server

INDEX = "docs/README.md"
_ROOT = Path(server.__file__).parent.parent
"""The checkout, or the installed package. The files lie alike in both, so their links hold."""
_PATTERNS = (
    "docs/*.md",
    "docs/*.gif",
    "docs/*.png",
    "docs/*.svg",
    "CONTRIBUTING.md",
    "benchmarks/*.md",
    "examples/*.py",
    "levels/exercise/*.md",
)


def manual_files() -> dict[str, Path]:
    """By their path from the top of the checkout."""
    found = (path for pattern in _PATTERNS for path in _ROOT.glob(pattern))
    return {path.relative_to(_ROOT).as_posix(): path for path in found}
