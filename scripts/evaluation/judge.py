"""Runs a task's hidden tests on a workspace, in a sandbox, since they run code that a model wrote."""

import functools
import re
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .programs import SetupError, output_of
from .tasks import Task, repository

SECONDS = 30
LIMITS = {resource.RLIMIT_DATA: 2 << 30, resource.RLIMIT_FSIZE: 16 << 20, resource.RLIMIT_CORE: 0}
KEPT_CHARACTERS = 8000
SYSTEM = ("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache")
PASS = re.compile(r"^ok \d+ - (.+)$", re.MULTILINE)


@dataclass(frozen=True)
class Verdict:
    succeeded: bool
    passed: frozenset[str]
    output: str

    def solves(self, required: frozenset[str]) -> bool:
        """An exit code alone proves nothing, since the code under test can exit before any test has run."""
        return self.succeeded and self.passed >= required


def required_tests(task: Task) -> frozenset[str]:
    """The names of the tests that pass with the known fix. Finding them also shows that judging works here."""
    with repository(task, fixed=True) as workspace:
        verdict = judge(task, workspace)
    if not verdict.succeeded or not verdict.passed:
        raise SetupError(f"The hidden tests of {task.name} do not pass with its known fix:\n{verdict.output}")
    return verdict.passed


def judge(task: Task, workspace: Path) -> Verdict:
    with tempfile.TemporaryFile() as log:
        try:
            ran = subprocess.run(
                _command(task, workspace),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=_limit,
                timeout=SECONDS,
                check=False,
            )
            succeeded, note = ran.returncode == 0, ""
        except subprocess.TimeoutExpired:
            succeeded, note = False, f"\nThe tests were stopped after {SECONDS} s."
        except FileNotFoundError as error:
            raise SetupError("Judging needs bubblewrap, and bwrap is not on the PATH.") from error
        log.seek(0)
        output = log.read().decode(errors="replace") + note
    return Verdict(succeeded, frozenset(PASS.findall(output)), output[-KEPT_CHARACTERS:])


def _command(task: Task, workspace: Path) -> list[str]:
    """Names the test file and gives the runner no configuration, so none in the workspace has any effect."""
    tests = f"/task/hidden/{task.tests.name}"
    mounts = {"/task/start": workspace, "/task/hidden": task.tests.parent}
    if task.tests.suffix == ".py":
        python = Path(sys.executable).resolve()
        mounts["/task/runner.py"] = Path(__file__).with_name("unittest_tap.py")
        libraries = [Path(sys.base_prefix, folder).resolve() for folder in ("lib", sys.platlibdir)]
        runtime, runner = [python, *libraries], [str(python), "-I", "-S", "-B", "/task/runner.py", tests]
    else:
        runtime, runner = [_node()], [str(_node()), "--test", "--test-reporter=tap", tests]
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    command += ["--clearenv", "--setenv", "LANG", "C.UTF-8", "--setenv", "TZ", "UTC"]
    command += ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]
    for path in (*SYSTEM, *map(str, runtime)):
        command += ["--ro-bind-try", path, path]
    for inside, outside in mounts.items():
        command += ["--ro-bind", str(outside), inside]
    return [*command, "--remount-ro", "/", "--chdir", "/task/start", *runner]


@functools.cache
def _node() -> Path:
    """The program itself, where the PATH may have a version manager's shim."""
    return Path(output_of("node", "--print", "process.execPath"))


def _limit() -> None:
    for kind, wanted in LIMITS.items():
        _, ceiling = resource.getrlimit(kind)
        most = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (most, most))
