import { screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { FakeEngine } from "./support/FakeEngine";
import { button, enabledButton, launchThread, messageBox } from "./support/launch";
import { PLAN_WAITS } from "./support/planning";
import { items, request, row, said, tool } from "./support/views";

test("a plan's request leaves the thread idle, opens the tab and cannot be allowed unseen", async () => {
  const { engine, user } = await launchThread(items(said("Here")), PLAN_WAITS);
  const card = within(screen.getByRole("region", { name: "A plan is ready" }));
  expect(card.getAllByRole("button").map(({ textContent }) => textContent)).toEqual(["Open plan", "Not now"]);
  expect(screen.queryByRole("button", { name: /^Stop|^Queue/ })).toBeNull();
  await user.keyboard("{Escape}");
  expect(engine.inputs("stop_thread")).toEqual([]);
  await user.click(button("Open plan"));
  expect(screen.getByRole("tab", { name: /^Plan/ })).toHaveAttribute("aria-selected", "true");
  await user.click(await enabledButton("Not now"));
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer: { type: "deny", reason: null } }]);
});

test("a plan's request in the inbox opens its thread's Plan tab", async () => {
  const engine = new FakeEngine();
  const { row: own, request: asked } = PLAN_WAITS;
  engine.snapshots.watch_agents = () => ({ agents: [], inbox: [{ row: own, request: asked, since: 1 }], queues: [] });
  const { user } = await launchThread(items(said("Here")), PLAN_WAITS, engine);
  await user.click(button(/^Agents/));
  const card = await screen.findByRole("article", { name: /Title of t1/ }, { timeout: 10_000 });
  await user.click(within(card).getByRole("button", { name: "Open plan" }));
  expect(screen.getByRole("tab", { name: /^Plan/ })).toHaveAttribute("aria-selected", "true");
});

test("the agent can ask for Plan mode", async () => {
  const asked = request("r1", { type: "planMode", reason: "It is large" });
  const { engine, user } = await launchThread(items(said("Hm")), { request: asked });
  await user.click(await enabledButton("Enter Plan mode"));
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer: { type: "allow" } }]);
});

test("a goal shows its state and verdicts, and can be cleared", async () => {
  const shown = items(
    tool({ type: "script", workflow: null, code: "return 1", result: "<i>1</i>" }),
    { type: "judged", state: "blocked", reason: "No key" },
    { type: "concluded", text: "## Two findings" },
    { type: "runEnded", reason: "blocked", error: null, budget: null, durationMs: 5 },
  );
  const goal = { condition: "Tests pass", state: "blocked", reason: "No key" } as const;
  const { engine, user } = await launchThread(shown, { goal });
  expect(screen.getByRole("region", { name: "Goal" })).toHaveTextContent("Tests passNo keyBlocked");
  expect(screen.getByText("The goal is blocked: No key")).toBeVisible();
  expect(screen.getByRole("heading", { name: "Two findings" })).toBeVisible();
  expect(screen.getByText("Stopped: the agent is blocked.")).toBeVisible();
  await user.click(button(/Script/));
  expect(screen.getByRole("region", { name: "Result of Script" })).toHaveTextContent("<i>1</i>");
  await user.click(button("Clear the goal"));
  expect(engine.inputs("clear_goal")).toEqual([{ thread: "t1" }]);
});

test("the engine's own commands are sent as ordinary messages", async () => {
  const names = ["goal", "team", "batch", "review", "security-review", "simplify", "remember", "workflow", "plan"];
  const { engine, user } = await launchThread(items(said("Hi")));
  for (const name of names) {
    await user.click(messageBox());
    await user.paste(`/${name} x`);
    await user.keyboard("{Enter}");
  }
  expect(engine.inputs("send_message")).toMatchObject(names.map((name) => ({ text: `/${name} x`, kind: "prompt" })));
});

test("another agent's call is worded for people", async () => {
  await launchThread(items(said("Hi")), {
    row: row("t1", { state: "needsInput", activity: { kind: "wantsToUse", subject: "AgentCall" } }),
    request: request("r1", { type: "use", tool: "AgentCall", arguments: [] }),
  });
  expect(screen.getByRole("region", { name: "Let the agent use one of its own tools?" })).toBeVisible();
  expect(screen.getByText("Wants to use one of its own tools")).toBeVisible();
});
