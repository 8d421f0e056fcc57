"""Plugins for tests."""

from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "examples" / "mine.py"


def write_plugin(folder, *lines, name="mine.py"):
    path = Path(folder, name)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path
