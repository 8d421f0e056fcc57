"""Running the `sokoscope` command, and small levels to run it on."""

import json

from click.testing import CliRunner

from sokoscope.server.commands.cli import sokoscope

CORRIDOR = "######\n#@$ .#\n######\n"
PAIR = "#######\n#     #\n# $$  #\n# #.. #\n#@    #\n#######\n"
ROOM = "#######\n#     #\n#     #\n#@$.  #\n#     #\n#######\n"
STUCK = "#####\n#$@.#\n#####\n"
NO_GOAL = "#####\n#@$ #\n#####\n"
SOLVED = "####\n#@*#\n####\n"
# Breadth-first search does not finish this in any time that a test would wait.
VAST = """\
##############
#@           #
# $ $ $ $ $  #
#            #
# $ $ $ $ $  #
#            #
#            #
#  ..........#
##############
"""


def run(*arguments, input=None):
    """Run the command in this process, which is much quicker than starting one."""
    return CliRunner().invoke(sokoscope, list(map(str, arguments)), input, catch_exceptions=False)


def records(*arguments, input=None):
    lines = run(*arguments, "--json", input=input).stdout.splitlines()
    return [json.loads(line) for line in lines]


def titled(**boards):
    return "\n".join(f"{board}Title: {title}\n" for title, board in boards.items())
