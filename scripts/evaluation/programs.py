"""Runs the programs that an evaluation cannot do without."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

SECONDS = 60


class SetupError(Exception):
    """Something other than a model's work keeps the evaluation from going on."""


def environment() -> dict[str, str]:
    """Ours, without the variables by which a Git hook would point Git at another repository."""
    return {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}


def output_of(*command: str | Path, folder: Path | None = None, variables: Mapping[str, str] | None = None) -> str:
    try:
        ran = subprocess.run(
            command,
            cwd=folder,
            env={**environment(), **(variables or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SetupError(f"Cannot run {command[0]}: {error}") from error
    if ran.returncode != 0:
        raise SetupError(f"{command[0]} failed: {(ran.stderr or ran.stdout).decode(errors='replace').strip()}")
    return os.fsdecode(ran.stdout).strip()
