import { screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Probe } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, launch, runCommand } from "./support/launch";
import { usageRow } from "./support/reach";
import { error } from "./support/views";

const texts = (role: string, part: HTMLElement) =>
  within(part)
    .getAllByRole(role)
    .map((one) => one.textContent);

test("the doctor lists failures first with their fix, and costs only when asked to", async () => {
  const engine = new FakeEngine();
  engine.handlers.diagnose = ({ thorough }): Probe[] => [
    {
      area: "provider",
      name: "anthropic",
      state: thorough ? "passed" : "notProbed",
      detail: "It has a key.",
      fix: null,
    },
    { area: "git", name: "Git", state: "failed", detail: "It is missing.", fix: "Install it." },
  ];
  engine.handlers.export_support_bundle = () => engine.inputs("export_support_bundle").length > 1;
  const { user } = await launch(engine);
  await runCommand(user, "Settings: Doctor");
  expect(texts("listitem", await screen.findByRole("list", { name: "Doctor" }))).toEqual([
    "Git It is missing.Fix: Install it.Failed",
    "anthropic ProvidersIt has a key.Not probed",
  ]);
  expect(engine.inputs("diagnose")).not.toContainEqual({ project: "p1", thorough: true });
  await user.click(button("Run the thorough check"));
  await screen.findByText("1 failed · 1 passed · 0 not probed");

  await user.click(button("Save support bundle"));
  expect(screen.queryByText("The support bundle is saved.")).toBeNull();
  await user.click(button("Save support bundle"));
  await screen.findByText("The support bundle is saved.");
});

test("usage is added up by project, model and day, with cache hits weighed by their prompts", async () => {
  const engine = new FakeEngine();
  const days = ["2026-03-28", "2026-03-29", "2026-03-30"];
  const outside = { project: null, projectName: null, model: "openai/gpt", hasUnpriced: true };
  const rows = [
    usageRow("2026-03-28"),
    usageRow("2026-03-30", { promptTokens: 3000, cachedTokens: 2500 }),
    usageRow("2026-03-30", { ...outside, costMicros: 0, promptTokens: 0, cachedTokens: 0 }),
  ];
  engine.handlers.usage_report = (span) =>
    span.days === 90
      ? Promise.reject(error("storage", "The store is locked."))
      : { days, rows: span.days === 30 ? rows : [] };
  const { user } = await launch(engine);
  await runCommand(user, "Settings: Usage");
  const projects = await screen.findByRole("table", { name: "Usage by project" });
  expect(texts("rowheader", projects)).toEqual(["storefront", "Outside any thread"]);
  expect(texts("cell", projects)).toEqual(["$2.00", "2.4K", "75%", "600", "$0.00", "1.2K", "–", "300"]);
  expect(screen.getByText(/no known price/)).toBeVisible();

  await user.click(button("Tokens 3.6K"));
  const chart = within(screen.getByRole("img", { name: "Tokens by day" }));
  const bars = ["Mar 28: 1.2K", "Mar 29: 0", "Mar 30: 2.4K"].map((title) => chart.getByTitle(title).firstElementChild);
  expect(bars.map((bar) => bar?.getAttribute("style"))).toEqual(["height: 50%;", "height: 0%;", "height: 100%;"]);
  await user.click(button("Model"));
  expect(texts("rowheader", screen.getByRole("table"))).toEqual(["anthropic/claude", "openai/gpt"]);
  await user.click(button("Day"));
  expect(texts("rowheader", screen.getByRole("table"))).toEqual(["Mar 30", "Mar 28"]);

  await user.click(button("7 days"));
  await screen.findByRole("heading", { name: "Nothing was used in this period" });
  await user.click(button("90 days"));
  await screen.findByText("The store is locked.");
});
