"""The `--plugin` flag."""

from collections.abc import Iterable

import click

from sokoscope.server.commands.base import Exit
from sokoscope.server.commands.output import complain, notify
from sokoscope.solver.plugins.plugin import INSTALLED, install, read_plugin
from sokoscope.solver.plugins.process import PluginError
from sokoscope.solver.search.settings import Settings
from sokoscope.solver.search.trust import plugins_used


def _load(ctx: click.Context, _: click.Parameter, files: tuple[str, ...]) -> None:
    ctx.find_root().call_on_close(lambda: install([]))
    try:
        install(map(read_plugin, files))
    except PluginError as error:
        complain(error)
        ctx.exit(Exit.REFUSED)


plugin_option = click.option(
    "--plugin",
    multiple=True,
    metavar="FILE.py",
    callback=_load,
    expose_value=False,
    is_eager=True,  # so that a later --help lists it
    help="Offer the heuristic and is_dead functions of this file, by its name. May be repeated.",
)


def note_unused(plan: Iterable[Settings]) -> None:
    """Loading a plugin does not choose it, which is easy to forget."""
    used = {name for settings in plan for name in plugins_used(settings)}
    for name, plugin in INSTALLED.items():
        if name not in used:
            flags = {"heuristic": f"-i astar --heuristic {name}", "is_dead": f"--prune all,{name}"}
            advice = " or ".join(flags[function] for function in plugin.functions)
            notify(f"Note: {name} is loaded but not used. To use it, add {advice}")
