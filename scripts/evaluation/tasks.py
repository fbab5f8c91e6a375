"""Finds the tasks, and makes fresh repositories of them."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .programs import SetupError, output_of

ROOT = Path(__file__).resolve().parents[2]
TASKS = ROOT / "tests/evaluation"
# The user's settings could convert line endings, run hooks or ask for a signature.
PLAIN_GIT = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}
COMMITTER = ("-c", "user.name=Evaluation", "-c", "user.email=evaluation@example.invalid", "-c", "maintenance.auto=0")


@dataclass(frozen=True)
class Task:
    name: str
    text: str
    start: Path
    tests: Path
    fix: Path


def load(names: Sequence[str]) -> list[Task]:
    """The named tasks in that order, or all of them."""
    known = sorted(path.parent.name for path in TASKS.glob("*/task.md"))
    if not known:
        raise SetupError(f"There are no tasks in {TASKS}.")
    if unknown := [name for name in names if name not in known]:
        raise SetupError(f"There is no task named {', '.join(unknown)}. The tasks are {', '.join(known)}.")
    return [_read(TASKS / name) for name in dict.fromkeys(names or known)]


def _read(folder: Path) -> Task:
    tests = [path for path in (folder / "hidden/tests.py", folder / "hidden/tests.mjs") if path.is_file()]
    start, fix = folder / "start", folder / "fix.patch"
    if len(tests) != 1 or not start.is_dir() or not fix.is_file():
        raise SetupError(f"{folder} needs start/, fix.patch and one of hidden/tests.py and hidden/tests.mjs.")
    return Task(folder.name, (folder / "task.md").read_text(encoding="utf-8"), start, tests[0], fix)


@contextmanager
def repository(task: Task, *, fixed: bool = False) -> Iterator[Path]:
    """A temporary repository whose one commit has the starting files, and with `fixed` the known fix on top."""
    with tempfile.TemporaryDirectory(prefix="treadle-evaluation-") as temporary:
        workspace = Path(temporary).resolve() / task.name
        shutil.copytree(task.start, workspace, ignore=shutil.ignore_patterns("__pycache__"))
        commands = [
            ("init", "--initial-branch=main"),
            ("add", "--all", "--force"),
            (*COMMITTER, "commit", "-m", "Start"),
        ]
        if fixed:
            commands.append(("apply", str(task.fix)))
        for arguments in commands:
            output_of("git", *arguments, folder=workspace, variables=PLAIN_GIT)
        yield workspace


def places_with_answers() -> list[Path]:
    """Every folder known to hold hidden tests or fixes: the tasks, their history, and their copies in worktrees."""
    if not (ROOT / ".git").exists():
        return [TASKS]
    git = ("git", "-c", f"safe.directory={ROOT}")
    history = ROOT / output_of(*git, "rev-parse", "--git-common-dir", folder=ROOT)
    listing = output_of(*git, "worktree", "list", "--porcelain", folder=ROOT).splitlines()
    checkouts = [Path(line.removeprefix("worktree ")) for line in listing if line.startswith("worktree ")]
    places = {TASKS, history, *(checkout / TASKS.relative_to(ROOT) for checkout in checkouts)}
    return sorted({place.resolve() for place in places if place.exists()})
