import { screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { BudgetStop } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, field, fill, launch, launchThread, messageBox, openSettings } from "./support/launch";
import { error, items, spending } from "./support/views";

const USED = { contextTokens: 36_000, contextPercent: 18, cachePercent: 82, costMicros: 210_000 };
const STOP: BudgetStop = { scope: "thread", measure: "money", limit: 2_000_000, used: 1_950_000, needed: 120_000 };

function stoppedAt(budget: BudgetStop, limit: number | null = budget.limit) {
  const engine = new FakeEngine();
  engine.handlers.spending = () => spending({ ...budget, limit });
  return launchThread(
    items({ type: "runEnded", reason: "overBudget", error: null, budget, durationMs: 1 }),
    {},
    engine,
  );
}

test("the composer's usage opens the details, the thread's own limits and Compact", async () => {
  const { engine, user } = await launchThread([], USED);
  engine.handlers.spending = () =>
    spending({ scope: "thread", measure: "money", used: 210_000, limit: 3_000_000, usualLimit: 2_000_000 });
  expect(button(/^Usage and budgets/)).toHaveTextContent("18% context · $0.21");
  await user.click(button(/^Usage and budgets/));
  const own = await field("Dollars this thread");
  expect(screen.getByRole("dialog")).toHaveTextContent(/36,000 tokens · 18%.*82%.*\$0.21 used/);
  expect(own).toHaveValue("$3.00");
  expect(own).toHaveAttribute("placeholder", "$2.00");
  await user.clear(own);
  await fill(user, "Tokens this run", "200k");
  await user.keyboard("{Enter}");
  await user.click(button("Compact"));
  expect(engine.inputs("set_budget")).toEqual([
    { thread: "t1", scope: "thread", measure: "money", limit: null },
    { thread: "t1", scope: "run", measure: "tokens", limit: 200_000 },
  ]);
  expect(engine.inputs("send_message")).toMatchObject([{ kind: "compact", text: "" }]);
});

test("a limit that cannot be read is not lost in silence when its popover closes", async () => {
  const { engine, user } = await launchThread([], USED);
  await user.click(button(/^Usage and budgets/));
  await fill(user, "Dollars today", "1,5");
  await user.click(messageBox());
  expect(await screen.findByText("Dollars today was not set to “1,5”.")).toBeVisible();
  expect(engine.inputs("set_budget")).toEqual([]);
});

test("Settings shows today's use, and keeps an amount that is refused", async () => {
  const { engine, user } = await launch();
  engine.handlers.spending = () => ({
    ...spending({ scope: "day", measure: "money", used: 4_180_000 }),
    hasUnpriced: true,
  });
  await openSettings(user, "Budgets");
  await fill(user, "Dollars per day", "1,5");
  await user.keyboard("{Enter}");
  expect(screen.getByRole("alert")).toHaveTextContent("Dollars per day: A comma could be read two ways.");
  expect(screen.getByRole("tabpanel", { name: "Budgets" })).toHaveTextContent(/\$4.18 today.*no known price/);

  engine.handlers.set_budget = () => Promise.reject(error("settings", "The settings are read-only."));
  await fill(user, "Dollars per day", "$1.50");
  await user.keyboard("{Enter}");
  expect(await screen.findByRole("alert")).toHaveTextContent("read-only");
  expect(await field("Dollars per day")).toHaveValue("$1.50");
  expect(engine.inputs("set_budget")).toEqual([{ thread: null, scope: "day", measure: "money", limit: 1_500_000 }]);
});

test("a run that reached a budget says which, and goes on once it is raised far enough", async () => {
  const { engine, user } = await stoppedAt(STOP);
  expect(screen.getByText("Stopped at this thread's dollar budget.")).toBeVisible();
  expect(screen.getByText("Used $1.95 of $2.00. The next request could take $0.12.")).toBeVisible();
  expect(await field("New limit")).toHaveValue("$4.00");
  expect(screen.queryByRole("button", { name: "Continue" })).toBeNull();
  await fill(user, "New limit", "2.05");
  await user.click(button("Raise and continue"));
  expect(screen.getByRole("alert")).toHaveTextContent("above $2.07");

  await fill(user, "New limit", "5");
  engine.handlers.set_budget = () => Promise.reject(error("storage", "The disk is full."));
  await user.click(button("Raise and continue"));
  await screen.findByText("The disk is full.");
  expect(engine.inputs("resume_thread")).toEqual([]);
  engine.handlers.set_budget = () => null;
  await user.click(button("Raise and continue"));
  await waitFor(() => expect(engine.inputs("resume_thread")).toEqual([{ thread: "t1" }]));
  expect(engine.inputs("set_budget").at(-1)).toEqual({
    thread: "t1",
    scope: "thread",
    measure: "money",
    limit: 5_000_000,
  });
});

test.each([
  ["a run's budget", { ...STOP, scope: "run" as const }, STOP.limit],
  ["a budget that was raised since", STOP, 9_000_000],
])("after %s, plain Continue changes no limit", async (_, stop, limit) => {
  const { engine, user } = await stoppedAt(stop, limit);
  await user.click(await screen.findByRole("button", { name: "Continue" }));
  expect(engine.inputs("resume_thread")).toHaveLength(1);
  expect(engine.inputs("set_budget")).toEqual([]);
});
