import { RULES } from "./rules/index.js";

export function lint(text) {
  const lines = text.split("\n");
  return RULES.flatMap(({ code, name, severity, check }) =>
    check(lines).map((line) => ({ code, name, severity, line })),
  ).sort((a, b) => a.line - b.line);
}
