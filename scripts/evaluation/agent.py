"""Has `treadle -p` work on a task, out of sight of the answers."""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .programs import SetupError, environment, output_of
from .tasks import places_with_answers

GRACE_SECONDS = 30
MODELS_OWN_ENDINGS = {"success", "error_checks_failed", "error_no_progress", "error_blocked"}


@dataclass(frozen=True)
class Run:
    ending: str
    message: str
    steps: int | None = None
    cost_usd: float | None = None

    @property
    def is_models_work(self) -> bool:
        """Using up the run's own budget is the model's doing. The end of the user's budget for the day is not."""
        if self.ending.startswith("error_max_"):
            return bool(self.steps) and "Today's budget" not in self.message
        return self.ending in MODELS_OWN_ENDINGS


@dataclass(frozen=True)
class Agent:
    program: Path
    model: str
    max_turns: int
    max_minutes: float
    max_budget_usd: float | None

    def require_confinement(self, workspace: Path) -> None:
        if self.model.startswith("agent/"):
            raise SetupError("Another agent is not sandboxed, so the tests cannot be hidden from it. Name a model.")
        said = output_of(self.program, "sandbox", "--json", "--settings", _settings(), folder=workspace)
        try:
            sandbox = json.loads(said)
            confined = sandbox["enabled"] and sandbox["protection"].startswith("bubblewrap")
        except (ValueError, KeyError, TypeError) as error:
            raise SetupError(f"{self.program} does not answer as treadle does: {said}") from error
        if not confined:
            raise SetupError(f"Hiding the tests needs Treadle's bubblewrap sandbox, but it reports {said}")

    def run(self, text: str, workspace: Path) -> Run:
        pipe = subprocess.PIPE
        with subprocess.Popen(
            self._command(), cwd=workspace, env=environment(), stdin=pipe, stdout=pipe, stderr=pipe
        ) as process:
            try:
                out, err = process.communicate(text.encode(), timeout=self.max_minutes * 60 + GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                return Run("no_result", "treadle did not end at its time limit.")
            finally:
                _end(process)
        try:
            result = json.loads(out)
            steps, cost = result["num_turns"], result["total_cost_usd"]
            # A run with no reply reports a cost of zero, even where the model has no price.
            return Run(result["subtype"], result["result"], steps, cost if steps or cost else None)
        except (ValueError, KeyError, TypeError):
            said = err.decode(errors="replace").strip()[-2000:]
            return Run("no_result", f"treadle exited with {process.returncode} and no result. {said}")

    def _command(self) -> list[str]:
        command = [str(self.program), "-p", "-", "--model", self.model, "--permission-mode", "auto"]
        command += ["--output-format", "json", "--no-session-persistence", "--settings", _settings()]
        # The user's fallbacks would have another model's work counted as this one's.
        command += ["--fallback-model", self.model]
        command += ["--max-turns", str(self.max_turns), "--max-minutes", str(self.max_minutes)]
        return command if self.max_budget_usd is None else [*command, "--max-budget-usd", str(self.max_budget_usd)]


def _settings() -> str:
    """A `Read` deny binds the file tools, and hides the folder from commands as long as they stay in the sandbox."""
    patterns = (re.sub(r"[\\*?\[\]{}]", r"\\\g<0>", str(place)) for place in places_with_answers())
    return json.dumps(
        {
            "permissions": {"deny": [f"Read(/{pattern})" for pattern in patterns]},
            "sandbox": {"enabled": True, "allowUnsandboxedCommands": False},
        }
    )


def _end(process: subprocess.Popen[bytes]) -> None:
    """Asks first, so that Treadle can end its commands and remove its temporary store."""
    process.terminate()
    try:
        process.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
