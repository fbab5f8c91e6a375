"""The command line: reads the options, and checks or runs the tasks in turn."""

import argparse
import math
import os
import shutil
import signal
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from . import report
from .agent import Agent
from .judge import judge, required_tests
from .programs import SetupError
from .report import Result
from .tasks import Task, load, repository

CHECKS_AT_ONCE = 2


def main() -> int:
    options = _options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        tasks = load(options.tasks)
        return check(tasks) if options.check else evaluate(tasks, _agent(options), options.json)
    except SetupError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def check(tasks: Sequence[Task]) -> int:
    # Processes, since the judge sets its limits between fork and exec, which is not safe among threads.
    with ProcessPoolExecutor(CHECKS_AT_ONCE) as pool:
        for line in pool.map(_prove, tasks):
            print(line, flush=True)
    return 0


def _prove(task: Task) -> str:
    required = required_tests(task)
    with repository(task) as workspace:
        before = judge(task, workspace)
    if before.succeeded:
        raise SetupError(f"The hidden tests of {task.name} pass without a fix.")
    return f"{task.name:<22}{len(before.passed & required)} of {len(required)} pass before the fix, and all after"


def evaluate(tasks: Sequence[Task], agent: Agent, json_path: Path | None) -> int:
    # Whatever can fail without a model comes first, before any money is spent.
    with repository(tasks[0]) as workspace:
        agent.require_confinement(workspace)
    required = {task: required_tests(task) for task in tasks}
    results: list[Result] = []
    if json_path:
        report.save(json_path, agent, results, len(tasks))
    print(report.HEADING, flush=True)
    try:
        for task in tasks:
            result = _attempt(task, agent, required[task])
            results.append(result)
            print(report.row(result), flush=True)
            if json_path:
                report.save(json_path, agent, results, len(tasks))
            if result.outcome == "error":
                if not result.steps:
                    raise SetupError(f"Stopped at {task.name}, which got no reply from the model. {result.message}")
                print(f"{task.name}: {result.message}", file=sys.stderr)
    finally:
        total = report.add_up(results, len(tasks))
        print(f"\n{report.summary(total)}", flush=True)
    return 1 if total.errors else 0


def _attempt(task: Task, agent: Agent, required: frozenset[str]) -> Result:
    with repository(task) as workspace:
        run = agent.run(task.text, workspace)
        verdict = judge(task, workspace) if run.is_models_work else None
    return Result(
        name=task.name,
        outcome="error" if verdict is None else "solved" if verdict.solves(required) else "unsolved",
        steps=run.steps,
        cost_usd=run.cost_usd,
        ending=run.ending,
        message=run.message,
        test_output=None if verdict is None else verdict.output,
    )


def _agent(options: argparse.Namespace) -> Agent:
    if not options.model:
        raise SetupError("Name a model with --model PROVIDER/MODEL, or in TREADLE_MODEL.")
    program = shutil.which(options.treadle)
    if program is None:
        raise SetupError(f"Cannot find the program {options.treadle}. Name it with --treadle.")
    return Agent(
        Path(program).absolute(), options.model, options.max_turns, options.max_minutes, options.max_budget_usd
    )


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Runs small coding tasks with a model, and judges them by hidden tests."
    )
    add = parser.add_argument
    add("tasks", nargs="*", metavar="TASK", help="a folder's name in tests/evaluation (default: all)")
    add("--model", default=os.environ.get("TREADLE_MODEL"), metavar="PROVIDER/MODEL", help="default: TREADLE_MODEL")
    add("--treadle", default="treadle", metavar="PROGRAM", help="default: the one on the PATH")
    add("--json", type=Path, metavar="FILE", help="also write the report to this file")
    add("--max-turns", type=int, default=40, metavar="N", help="for each task (default: %(default)s)")
    add("--max-minutes", type=float, default=10, metavar="X", help="for each task (default: %(default)s)")
    add("--max-budget-usd", type=float, metavar="X", help="for each task (default: no limit)")
    add("--check", action="store_true", help="use no model: prove that the tests fail before the fix and pass after")
    options = parser.parse_intermixed_args()
    limits = (options.max_turns, options.max_minutes, options.max_budget_usd)
    if not all(limit is None or 0 < limit < math.inf for limit in limits):
        parser.error("a limit must be a number above zero")
    return options
