"""Adds up the results, and writes them as text and as JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from .agent import Agent
from .programs import SetupError

HEADING = f"{'Task':<22}{'Outcome':<10}{'Steps':>7}{'Cost':>10}  Ending"


@dataclass(frozen=True)
class Result:
    name: str
    outcome: Literal["solved", "unsolved", "error"]
    steps: int | None
    cost_usd: float | None
    ending: str
    message: str
    test_output: str | None


@dataclass(frozen=True)
class Total:
    solved: int
    judged: int
    errors: int
    not_run: int
    solve_rate: float | None
    steps: int | None
    cost_usd: float | None


def add_up(results: Sequence[Result], planned: int) -> Total:
    """A sum with an unknown part is unknown."""
    outcomes = [result.outcome for result in results]
    solved, errors = outcomes.count("solved"), outcomes.count("error")
    judged = len(results) - errors
    steps = [result.steps for result in results if result.steps is not None]
    costs = [result.cost_usd for result in results if result.cost_usd is not None]
    return Total(
        solved=solved,
        judged=judged,
        errors=errors,
        not_run=planned - len(results),
        solve_rate=solved / judged if judged else None,
        steps=sum(steps) if len(steps) == len(results) else None,
        cost_usd=round(sum(costs), 6) if costs and len(costs) == len(results) else None,
    )


def row(result: Result) -> str:
    figures = f"{_count(result.steps):>7}{_dollars(result.cost_usd):>10}"
    return f"{result.name:<22}{result.outcome:<10}{figures}  {result.ending}"


def summary(total: Total) -> str:
    rate = "" if total.solve_rate is None else f" ({total.solve_rate:.0%})"
    return (
        f"Solved {total.solved} of {total.judged} judged{rate}. "
        f"Steps: {_count(total.steps)}. Cost: {_dollars(total.cost_usd)}.\n"
        f"Failed for other reasons than the model's work: {total.errors}. Not run: {total.not_run}."
    )


def save(path: Path, agent: Agent, results: Sequence[Result], planned: int) -> None:
    report = {
        "model": agent.model,
        "limits": {"turns": agent.max_turns, "minutes": agent.max_minutes, "usd": agent.max_budget_usd},
        "tasks": [asdict(result) for result in results],
        "total": asdict(add_up(results, planned)),
    }
    try:
        path.write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise SetupError(f"Cannot write the report: {error}") from error


def _count(steps: int | None) -> str:
    return "unknown" if steps is None else str(steps)


def _dollars(cost: float | None) -> str:
    return "unknown" if cost is None else f"${cost:.4f}"
