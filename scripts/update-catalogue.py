#!/usr/bin/env python3
"""Regenerates the model catalogue from the price and context table in LiteLLM's wheel.

python3 -m pip download --no-deps --only-binary :all: --dest /tmp/litellm litellm
scripts/update-catalogue.py /tmp/litellm/litellm-*.whl
"""

import argparse
import json
import re
import zipfile
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

OUTPUT = Path(__file__).resolve().parents[1] / "src-tauri/crates/llm/src/catalogue/table.rs"
TABLE = "litellm/model_prices_and_context_window_backup.json"
# Treadle's name for each provider, and LiteLLM's.
PROVIDERS = {
    "anthropic": "anthropic",
    "openai": "openai",
    "google": "gemini",
    "openrouter": "openrouter",
    "deepseek": "deepseek",
    "groq": "groq",
    "xai": "xai",
    "mistral": "mistral",
}
NOT_FOR_CODING = re.compile(
    r"^ft:|^gpt-3|audio|search|computer-use|chat|healthcare|-law|rosalind|cyber|daybreak|robotics|gemma|learnlm"
    r"|-exp|beta|multi-agent|-gv2|safeguard|voxtral|pixtral|ministral|^labs-|vibe-cli|-fim-|^deepseek-(coder|r1|v3)"
)
TRAINED_ON_PATCHES = re.compile(r"(^|/)(gpt-4\.1|gpt-[5-9]|codex)")
# LiteLLM's table does not say which models reason but take no level.
WITHOUT_LEVELS = re.compile(r"^grok-(4\.20|code|build)|muse|minimax")
DATE_SUFFIX = re.compile(r"-(\d{8}|\d{4}-\d{2}-\d{2})$")
LONG_PROMPT = re.compile(r"input_cost_per_token(_above_(\d+)k_tokens)")
LEVELS = {
    "none": "Off",
    "minimal": "Minimal",
    "low": "Low",
    "medium": "Medium",
    "high": "High",
    "xhigh": "XHigh",
    "max": "Max",
}


def is_wanted(name: str, entry: Entry) -> bool:
    return (
        entry.get("mode") in ("chat", "responses")
        and all(entry.get(key) for key in ("supports_function_calling", "max_input_tokens", "max_output_tokens"))
        and re.fullmatch(r"[\w./-]+", name, re.ASCII) is not None
        and not NOT_FOR_CODING.search(name)
    )


def rates(entry: Entry, suffix: str = "") -> str:
    """Micro-dollars per million tokens. Cached tokens with no price of their own cost what input does."""
    fresh = entry[f"input_cost_per_token{suffix}"]
    prices: tuple[Any, ...] = (
        fresh,
        entry.get(f"cache_read_input_token_cost{suffix}", fresh),
        entry.get(f"cache_creation_input_token_cost{suffix}") or fresh,
        entry.get(f"output_cost_per_token{suffix}", entry["output_cost_per_token"]),
    )
    return f"[{', '.join(f'{round(price * 1e12):_}' for price in prices)}]"


def prices(entry: Entry) -> str:
    if "input_cost_per_token" not in entry or "output_cost_per_token" not in entry:
        return "None"
    for key in entry:
        if tier := LONG_PROMPT.fullmatch(key):
            return f"tiered({rates(entry)}, {int(tier[2]) * 1000:_}, {rates(entry, tier[1])})"
    return f"flat({rates(entry)})"


def levels(provider: str, entry: Entry) -> list[str]:
    usual = ("low", "medium", "high", "max") if provider == "deepseek" else ("low", "medium", "high")
    flagged = [level for level in LEVELS if entry.get(f"supports_{level}_reasoning_effort", level in usual)]
    listed = entry.get("reasoning_effort_levels", flagged)
    return [variant for level, variant in LEVELS.items() if level in listed]


def reasoning(provider: str, name: str, entry: Entry) -> str:
    if not entry.get("supports_reasoning"):
        return "Never"
    if provider == "anthropic" and not entry.get("supports_adaptive_thinking"):
        return "budget(1_024, 32_000, true)"
    if provider == "google" and name.startswith("gemini-2.5"):
        return "budget(128, 32_768, false)" if "pro" in name else "budget(512, 24_576, true)"
    if WITHOUT_LEVELS.search(name) or (provider == "mistral" and "reasoning_effort_levels" not in entry):
        return "Fixed"
    return f"Levels(&[{', '.join(levels(provider, entry))}])"


def facts(provider: str, name: str, entry: Entry) -> str:
    limits = f"{int(entry['max_input_tokens']):_}, {int(entry['max_output_tokens']):_}"
    abilities = {"IMAGES": entry.get("supports_vision"), "PATCHES": TRAINED_ON_PATCHES.search(name)}
    able = " | ".join(ability for ability, has in abilities.items() if has) or "0"
    return f"{limits}, {reasoning(provider, name, entry)}, {able}, {prices(entry)}"


def rows(table: dict[str, Entry], provider: str) -> list[str]:
    """A dated snapshot gets a row only where it differs from its alias, since a lookup falls back to the alias."""
    source = PROVIDERS[provider]
    entries = {n.removeprefix(f"{source}/"): e for n, e in table.items() if e.get("litellm_provider") == source}
    models = {n: facts(provider, n, e) for n, e in entries.items() if is_wanted(n, e)}
    kept = [n for n in sorted(models) if not DATE_SUFFIX.search(n) or models.get(DATE_SUFFIX.sub("", n)) != models[n]]
    return [f'    model("{name}", {models[name]}),' for name in kept]


def render(wheel: zipfile.ZipFile) -> str:
    notice = next(name for name in wheel.namelist() if re.search(r"\.dist-info/(licenses/)?LICENSE$", name))
    version = notice.split("/")[0].removeprefix("litellm-").removesuffix(".dist-info")
    licence = wheel.read(notice).decode()
    table = json.loads(wheel.read(TABLE))
    lines = [
        "// Generated by scripts/update-catalogue.py. Do not edit.",
        f"// An extract of the model table of LiteLLM {version} (https://github.com/BerriAI/litellm):",
        "//",
        *(f"// {line}".rstrip() for line in licence[licence.index("MIT License") :].strip().splitlines()),
        "",
        "use super::row::{IMAGES, PATCHES, Row, budget, flat, model, tiered};",
        "use crate::effort::Level::*;",
        "use crate::effort::Reasoning::*;",
    ]
    for provider in PROVIDERS:
        head = f"pub(super) static {provider.upper()}: &[Row] = &["
        lines += ["", "#[rustfmt::skip]", head, *rows(table, provider), "];"]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wheel", type=Path, help="a litellm wheel from PyPI")
    with zipfile.ZipFile(parser.parse_args().wheel) as wheel:
        OUTPUT.write_text(render(wheel), encoding="utf-8")


if __name__ == "__main__":
    main()
