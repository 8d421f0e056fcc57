"""Making all the levels of a recipe."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, TypedDict

from sokoscope.solver.errors import SettingsError
from sokoscope.solver.formats import with_solution
from sokoscope.solver.message import Message
from sokoscope.solver.model.level import Level
from sokoscope.solver.text import counted
from sokoscope.solver.tools.generator.hill_climbing import Candidate, HillClimber
from sokoscope.solver.tools.generator.recipe import Recipe
from sokoscope.solver.tools.generator.symmetry import fingerprint


class DraftFields(TypedDict):
    level: int
    """Its place in the series, from 1."""
    title: str
    rows: tuple[str, ...]
    lurd: str
    pushes: int
    moves: int
    optimal: bool
    difficulty: float
    difficulty_label: str


class Draft(NamedTuple):
    """The best level so far for one place in the series."""

    number: int
    title: str
    candidate: Candidate
    rooms: int
    """How many have been searched."""
    progress: float
    final: bool

    @property
    def summary(self) -> str:
        pushes = counted(self.candidate.solution.pushes, "pushes")
        proof = "the fewest possible" if self.candidate.solutions else "perhaps not the fewest"
        rating = self.candidate.difficulty
        return f"{pushes}, {proof}; estimated difficulty {rating.score} ({rating.label})."

    @property
    def level(self) -> Level:
        """With its title and its solution."""
        solution = self.candidate.solution
        level = replace(solution.level, title=self.title, description=self.summary)
        return with_solution(level, solution)

    def shortfall(self, difficulty: str) -> str:
        """A warning, if it is not as hard or as easy as was asked."""
        if (label := self.candidate.difficulty.label) == difficulty:
            return ""
        return Message(
            "level {level} is rated {rating}: no {difficulty} one was found",
            code="difficulty_missed",
            level=self.number,
            rating=label,
            difficulty=difficulty,
        )

    def as_dict(self) -> DraftFields:
        solution, rating = self.candidate.solution, self.candidate.difficulty
        return {
            "level": self.number,
            "title": self.title,
            "rows": solution.level.rows,
            "lurd": solution.lurd,
            "pushes": solution.pushes,
            "moves": solution.moves,
            "optimal": self.candidate.solutions is not None,
            "difficulty": rating.score,
            "difficulty_label": rating.label,
        }


def generate(recipe: Recipe, effort: float = 1) -> Iterator[Draft | None]:
    """After each slice of work, the best so far, if any. Each level ends with a final draft.

    Raises SettingsError, perhaps after some levels, if the recipe cannot be met.
    """
    recipe.check()
    taken: set[tuple[str, ...]] = set()
    for number in range(1, recipe.count + 1):
        title = f"Seed {recipe.seed}, no. {number}"
        climber = HillClimber(recipe, number, effort)
        for _ in climber.run(taken):
            best = climber.best
            yield (
                Draft(number, title, best, climber.rooms, climber.progress, False) if best else None
            )
        if climber.best is None:
            asked = {name: getattr(recipe, name) for name in ("boxes", "floor", "width", "height")}
            if not taken:
                raise SettingsError(
                    "found no level with {boxes:boxes} on {floor} floor squares of {width} x "
                    "{height}; try another size, share of floor or number of boxes",
                    code="none_generated",
                    **asked,
                )
            raise SettingsError(
                "found only {found:distinct levels} with {boxes:boxes} on {floor} floor squares "
                "of {width} x {height}; try another size, share of floor or number of boxes",
                code="too_few_generated",
                found=number - 1,
                **asked,
            )
        taken.add(fingerprint(climber.best.solution.level))
        yield Draft(number, title, climber.best, climber.rooms, 1, final=True)
