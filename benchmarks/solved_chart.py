"""Draws how many levels each solver has solved within each time, for peers.py."""

import math
from collections.abc import Mapping, Sequence

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 600, 48, 320
_SHORTEST = 0.001
_STYLES = ('stroke="#2563eb"', 'stroke="#c2410c" stroke-dasharray="7 3"')


def solved_against_time(times: Mapping[str, Sequence[float]], total: int, limit: float) -> str:
    """An SVG with a line for each of up to two solvers, given the seconds of its solved levels."""
    limit = max(limit, 10 * _SHORTEST)

    def x(seconds: float) -> float:
        share = math.log(max(seconds / _SHORTEST, 1)) / math.log(limit / _SHORTEST)
        return round(_LEFT + share * (_RIGHT - _LEFT), 1)

    def y(count: int) -> float:
        return round(_BOTTOM - count / total * (_BOTTOM - _TOP), 1)

    parts = [
        _text(16, 24, f"Levels solved, of {total}", "start"),
        _text((_LEFT + _RIGHT) / 2, _BOTTOM + 44, "Seconds allowed for a level", "middle"),
    ]
    for power in range(round(math.log10(_SHORTEST)), math.floor(math.log10(limit)) + 1):
        parts.append(f'<path d="M{x(10**power)} {_TOP}V{_BOTTOM}" stroke="#e2e5eb"/>')
        parts.append(_text(x(10**power), _BOTTOM + 20, f"{10**power:g}", "middle"))
    step = next(n * 10**power for power in range(9) for n in (1, 2, 5) if n * 10**power * 9 > total)
    for count in range(0, total + 1, step):
        parts.append(f'<path d="M{_LEFT} {y(count)}H{_RIGHT}" stroke="#e2e5eb"/>')
        parts.append(_text(_LEFT - 8, y(count) + 4, str(count), "end"))
    for place, (solver, seconds) in enumerate(times.items()):
        steps = "".join(f"H{x(one)}V{y(count)}" for count, one in enumerate(sorted(seconds), 1))
        key = 290 + 160 * place
        line = f"M{key} 20h28M{_LEFT} {_BOTTOM}{steps}H{_RIGHT}"
        parts.append(f'<path d="{line}" fill="none" stroke-width="2" {_STYLES[place]}/>')
        parts.append(_text(key + 36, 24, f"{solver}: {len(seconds)}", "start"))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 624 380" role="img" '
        'font-family="sans-serif" font-size="13" fill="#1c2333">\n'
        '<title>Levels solved against time</title>\n<rect width="624" height="380" fill="#fff"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>'
