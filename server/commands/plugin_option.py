"""The `--plugin` flag."""

from collections.abc import Iterable

import click

from sokoscope.server.commands.base import Exit
from sokoscope.server.commands.output import complain, notify, warn
from sokoscope.server.commands.search_options import SearchCommand
from sokoscope.solver.plugins.plugin import INSTALLED, Plugin, install, read_plugin
from sokoscope.solver.plugins.process import PluginError, release
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.trust import plugins_used

_FLAGS = {
    "search": "-i {}",
    "heuristic": "-i astar --heuristic {}",
    "is_dead": "--prune all,{}",
    "state_key": "--state {}",
}


def read_and_warn(file: str) -> Plugin:
    plugin = read_plugin(file)
    for slip in plugin.warnings:
        warn(slip)
    return plugin


def _load(ctx: click.Context, _: click.Parameter, files: tuple[str, ...]) -> None:
    ctx.find_root().call_on_close(lambda: install([]))
    try:
        install(map(read_and_warn, files))
    except PluginError as error:
        complain(error)
        ctx.exit(Exit.REFUSED)
    if not isinstance(ctx.command, SearchCommand):
        release()  # a server's searches are all run by its workers


plugin_option = click.option(
    "--plugin",
    multiple=True,
    metavar="FILE.py",
    callback=_load,
    expose_value=False,
    is_eager=True,  # so that a later --help lists it
    help="Offer this file's heuristic, is_dead, state_key and search, by its name. "
    "May be repeated.",
)


def note_unused(plan: Iterable[Settings]) -> None:
    """Loading a plugin does not choose it, which is easy to forget."""
    used = {name for settings in plan for name in plugins_used(settings)}
    for name, plugin in INSTALLED.items():
        if name not in used:
            offered = [function for function in plugin.functions if function not in plugin.helpers]
            advice = " or ".join(_FLAGS[function].format(name) for function in offered)
            notify(f"Note: {name} is loaded but not used. To use it, add {advice}")
