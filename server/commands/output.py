"""What commands print. All text goes through here, so a file cannot drive the terminal."""

import json
import sys
from collections.abc import Collection, Iterable, Mapping, Sequence

from sokoscope.solver.text import safe


def echo(*lines: str) -> None:
    """Print results, one argument a line, on standard output."""
    sys.stdout.write("".join(f"{safe(line)}\n" for line in lines))
    sys.stdout.flush()


def notify(line: str) -> None:
    """Print a line that is not a result, on standard error."""
    print(safe(line), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    notify(f"Warning: {message}")


def complain(error: object) -> None:
    notify(f"Error: {error}")


def echo_json(*records: Mapping[str, object]) -> None:
    """Print one JSON object a line, in ASCII, which every terminal and pipe carries intact."""
    echo(*map(json.dumps, records))


def echo_document(text: str) -> None:
    """Print the text of a file: exact UTF-8 when redirected, made safe on a terminal."""
    if sys.stdout.isatty():
        echo(*text.expandtabs().removesuffix("\n").split("\n"))
    else:
        sys.stdout.buffer.write(text.encode(errors="replace"))
        sys.stdout.buffer.flush()


def echo_table(
    headings: Sequence[str], rows: Iterable[Sequence[str]], *, right: Collection[str] = ()
) -> None:
    """Print aligned columns; those headed by one of `right` align to the right.

    A Rich table would take seconds over thousands of rows, and would cut titles short in a pipe.
    """
    columns = [
        _aligned([safe(cell) for cell in column], column[0] in right)
        for column in zip(headings, *rows, strict=True)
    ]
    echo(*("  ".join(row).rstrip() for row in zip(*columns, strict=True)))


def _aligned(cells: list[str], right: bool) -> list[str]:
    widths = [_width(cell) for cell in cells]
    widest = max(widths)
    gaps = (" " * (widest - width) for width in widths)
    return [gap + cell if right else cell + gap for gap, cell in zip(gaps, cells, strict=True)]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
