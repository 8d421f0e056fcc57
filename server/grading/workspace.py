"""A copy of one submission, in which commands are run by a warden."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import msgspec

from sokoscope.server.grading import warden
from sokoscope.server.grading.assignment import Rules
from sokoscope.server.grading.containment import Containment, environment
from sokoscope.server.grading.submissions import SubmissionError

_COMPILED = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90", b"\x64\x86")
"""How programs and object files begin, on Linux, macOS and Windows."""


@dataclass(frozen=True)
class Ended:
    usage: warden.Usage
    output: bytes
    errors: bytes


class Workspace:
    def __init__(
        self, process: "subprocess.Popen[bytes]", rules: Rules, containment: Containment
    ) -> None:
        self._warden = process
        self._rules = rules
        self._containment = containment
        self._scratch = Path(msgspec.json.decode(self._reply(), type=str))
        self.folder = self._scratch / "work"
        self._turn = self._fresh_turn()
        self.is_ready = False
        """Whether the last command is still running, and awaits another request."""

    def fill(self, files: Mapping[PurePosixPath, bytes]) -> None:
        self.folder.mkdir()
        for name, data in files.items():
            path = self.folder / name
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
                path.chmod(0o755)  # a ZIP file seldom says which are scripts
                if data.startswith(_COMPILED):
                    os.utime(path, (1, 1))  # so that `make` builds it again
            except OSError as error:
                raise SubmissionError(
                    "{file} cannot be copied: {cause}.",
                    code="cannot_copy",
                    file=str(name),
                    cause=error.strerror,
                ) from None

    def run_in_shell(self, script: str, seconds: float) -> Ended:
        if os.name == "nt":  # as one line, since cmd does not read quotes as other programs do
            script = script.replace("{python}", f'"{sys.executable}"')
            return self._carry_out(f'"{os.environ["COMSPEC"]}" /s /c "{script}"', seconds)
        script = script.replace("{python}", shlex.quote(sys.executable))
        return self.run(["/bin/sh", "-c", script], seconds)

    def run(
        self, command: list[str], seconds: float, level: str = "", request: str | None = None
    ) -> Ended:
        """`level` is the file that `{level}` stands for and, with no `request`, the input."""
        given = self._turn / "level.xsb"
        words = [
            word.replace("{level}", str(given)).replace("{python}", sys.executable)
            for word in command
        ]
        wrapped = self._containment.wrap(words, self.folder, given, self._turn / "tmp")
        return self._carry_out(wrapped, seconds, level, request)

    def _carry_out(
        self, command: list[str] | str, seconds: float, level: str = "", request: str | None = None
    ) -> Ended:
        turn = self._turn
        given, temporary, output, errors = (turn / n for n in ("level.xsb", "tmp", "out", "err"))
        temporary.mkdir(parents=True, exist_ok=True)
        for stream in (output, errors):
            stream.write_bytes(b"")
        given.write_text(level, encoding="ascii", newline="\n")
        order = warden.Order(
            command,
            str(self.folder),
            environment(temporary),
            (str(given), str(output), str(errors)),
            seconds,
            self._rules.memory_limit,
            self._rules.output_limit,
            self._rules.process_limit + self._containment.own_processes,
            request,
        )
        assert self._warden.stdin
        self._warden.stdin.write(msgspec.json.encode(order) + b"\n")
        self._warden.stdin.flush()
        usage = msgspec.json.decode(self._reply(), type=warden.Usage)
        printed = self._read(output).removesuffix(warden.READY)
        self.is_ready = usage.exit_code is None
        if self.is_ready and printed.endswith(warden.FAILED):
            usage.exit_code = 1
        ended = Ended(usage, printed.removesuffix(warden.FAILED), self._read(errors))
        if not self.is_ready:
            shutil.rmtree(turn, ignore_errors=True)
            self._turn = self._fresh_turn()
        return ended

    def _fresh_turn(self) -> Path:
        """The last one may hold what can be neither removed nor, on Windows, renamed."""
        return self._scratch / os.urandom(6).hex()

    def _read(self, path: Path) -> bytes:
        with path.open("rb") as file:
            return file.read(int(self._rules.output_limit * 2**20))

    def _reply(self) -> bytes:
        assert self._warden.stdout
        if line := self._warden.stdout.readline():
            return line
        raise SubmissionError(
            "The process that watched this submission was ended, so it could not be marked.",
            code="warden_died",
        )


@contextmanager
def open_workspace(rules: Rules, containment: Containment) -> Iterator[Workspace]:
    process = subprocess.Popen(
        [sys.executable, "-P", warden.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # it must outlast the marker, to clean up
    )
    try:
        yield Workspace(process, rules, containment)
    finally:
        with suppress(OSError), process:  # closes its input, and waits for it
            pass
