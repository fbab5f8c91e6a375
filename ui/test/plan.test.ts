import { act, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Plan, Plans, SavePlan, ThreadStatus } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, choose, enabledButton, field, fill, launchThread } from "./support/launch";
import { CREDIT, editCard, PLAN, plans, ROUND, TEAM } from "./support/planning";
import { pick } from "./support/reviewing";
import { diff, error, items, row, said } from "./support/views";

async function openPlan(shown?: Plans, engine = new FakeEngine(), more: Partial<ThreadStatus> = {}) {
  if (shown) engine.snapshots.watch_plans = () => shown;
  const app = await launchThread(items(said("One"), said("Two")), { mode: "plan", ...more }, engine);
  await app.user.click(screen.getByRole("tab", { name: "Plan" }));
  await screen.findByRole("heading", { name: shown ? PLAN.title : "No plan yet" }, { timeout: 10_000 });
  return app;
}

const refuse = (message: string) => () => Promise.reject(error("invalidInput", message));

test("approving shows the chosen direction's commands, and sends it with its mode and crew", async () => {
  const { engine, user } = await openPlan(plans());
  expect(screen.getByRole("region", { name: "Items" })).toHaveTextContent(/Cover credit notesAfterRound once/);
  await user.click(screen.getByRole("radio", { name: "Use decimals" }));
  await user.click(button("Approve…"));
  expect(await screen.findByRole("list", { name: "Commands that it allows" })).toHaveTextContent(/^npm test -- dec$/);

  await user.click(button("Mode: Accept edits"));
  await screen.findByRole("menuitemradio", { name: /^Auto/ });
  expect(screen.queryByRole("menuitemradio", { name: /^Plan/ })).toBeNull();
  await user.click(screen.getByRole("menuitemradio", { name: /^Full/ }));
  await user.click(await screen.findByRole("button", { name: "Use Full mode" }));
  await user.click(await screen.findByRole("radio", { name: "A batch of worktree agents" }));
  await user.click(await enabledButton("Approve and start"));
  expect(engine.inputs("approve_plan")).toEqual([
    { thread: "t1", revision: 1, direction: 1, mode: "full", confirmed: true, crew: "batch" },
  ]);
});

test("an approval is for the revision that was shown, and a refusal stays in its dialog", async () => {
  const { engine, user } = await openPlan(plans());
  engine.handlers.approve_plan = refuse("The plan has changed.");
  await user.click(button("Approve…"));
  act(() => engine.push("watch_plans", plans(2)));
  await user.click(await enabledButton("Approve and start"));
  expect(await within(screen.getByRole("dialog")).findByRole("alert")).toHaveTextContent("The plan has changed.");
  expect(engine.inputs("approve_plan")).toMatchObject([{ revision: 1, mode: "acceptEdits", confirmed: false }]);
});

test("an approved plan shows its progress in place of the warning that the code has moved", async () => {
  const { engine, user } = await openPlan(plans(1, { codeHasMoved: true }));
  expect(screen.getByText("The code has moved since this plan was made.")).toBeVisible();
  const approval: Plans["approval"] = {
    revision: 1,
    direction: 0,
    items: [
      { item: ROUND, state: "completed", problem: null, worker: row("w", { hidden: true }), merge: "merged" },
      { item: CREDIT, state: "failing", problem: "exit 1", worker: null, merge: null },
    ],
  };
  act(() => engine.push("watch_plans", plans(1, { codeHasMoved: true, approval })));
  expect(screen.queryByText(/code has moved/)).toBeNull();
  expect(screen.queryByRole("button", { name: "Approve…" })).toBeNull();
  expect(screen.getByText("1 of 2 completed")).toBeVisible();
  expect(screen.getByRole("listitem", { name: "Round once" })).toHaveTextContent("Merged");
  expect(screen.getByRole("listitem", { name: "Cover credit notes" })).toHaveTextContent("exit 1");
  await user.click(button("Withdraw approval"));
  expect(engine.inputs("withdraw_plan")).toEqual([{ thread: "t1" }]);
  await user.click(button("Open thread of Round once"));
  expect(engine.watching("watch_thread")).toContainEqual({ thread: "w" });
});

test("a plan that the code has left behind leads to the timeline", async () => {
  const { user } = await openPlan(plans(1, { codeHasMoved: true }));
  await user.click(button("Show its checkpoint"));
  expect(screen.getByRole("tab", { name: "Timeline" })).toHaveAttribute("aria-selected", "true");
});

test("feedback is sent for the revision, and only cards of the latest can be applied", async () => {
  const { engine, user } = await openPlan(plans(2));
  await user.click(button("Ask for changes"));
  expect(button("Send feedback")).toBeDisabled();
  await user.keyboard("Split it{Enter}");
  expect(engine.inputs("ask_for_changes")).toEqual([{ thread: "t1", revision: 2, feedback: "Split it" }]);

  const cards = [editCard("a", "Old", 1), editCard("b", "Split", 2), editCard("c", "Rename", 2)];
  act(() => engine.push("watch_plans", plans(2, { cards })));
  expect(button("Apply: Old")).toBeDisabled();
  expect(screen.getByRole("article", { name: "Change: Old" })).toHaveTextContent("made for revision 1");
  await user.click(button("Apply all"));
  await user.click(await enabledButton("Dismiss: Old"));
  expect(engine.inputs("apply_cards")).toEqual([{ thread: "t1", cards: ["b", "c"] }]);
  expect(engine.inputs("dismiss_cards")).toEqual([{ thread: "t1", cards: ["a"] }]);
});

test("the form adds, moves and removes items, and keeps its text when the plan is refused", async () => {
  const { engine, user } = await openPlan(plans());
  engine.handlers.save_plan = refuse("directions[0].items[0].acceptance: needs one");
  await user.click(button("Edit plan"));
  const first = within(screen.getByRole("group", { name: "Direction 1" }));
  await user.click(first.getByRole("button", { name: "Add an item" }));
  await user.keyboard("Lint");
  await fill(user, "Command 1", "npm run lint");
  await user.click(first.getByRole("button", { name: "Remove item 1" }));
  await user.click(first.getByRole("button", { name: "Move item 2 up" }));
  await user.click(button("Save revision"));
  expect(await screen.findByText(/items\[0\]\.acceptance/)).toBeVisible();
  expect(await field("Item title")).toHaveValue("Lint");

  const [sent] = engine.inputs("save_plan") as SavePlan[];
  expect(sent?.edited).toBe(1);
  expect((JSON.parse(sent?.text ?? "") as Plan).directions[0]?.items).toEqual([
    { id: "item-3", title: "Lint", details: "", dependsOn: [], files: [], acceptance: [], checks: ["npm run lint"] },
    { ...CREDIT, dependsOn: [] },
  ]);

  act(() => engine.push("watch_plans", plans(2)));
  expect(button("Save revision")).toBeDisabled();
  engine.handlers.save_plan = () => 3;
  await user.click(button("Save mine anyway"));
  await screen.findByRole("heading", { name: PLAN.title });
  expect(engine.inputs("save_plan").at(-1)).toMatchObject({ edited: 2 });
});

test("an import refuses a file over 1 MiB, and keeps a text that the engine refuses", async () => {
  const { engine, user } = await openPlan();
  engine.handlers.save_plan = refuse("line 1: unknown field");
  await user.click(button("Import a plan…"));
  const picker = await screen.findByLabelText("Plan file");
  await user.upload(picker, new File([new Uint8Array(1024 * 1024 + 1)], "big.json"));
  expect(screen.getByRole("alert")).toHaveTextContent("big.json is larger than 1 MiB");
  await user.upload(picker, new File(["titel: x"], "plan.yaml"));
  await user.click(await enabledButton("Import"));
  expect(await screen.findByRole("alert")).toHaveTextContent("line 1: unknown field");
  expect(await field("Plan as JSON or YAML")).toHaveValue("titel: x");
  expect(engine.inputs("save_plan")).toEqual([{ thread: "t1", edited: null, text: "titel: x" }]);
});

test("revisions can be exported, viewed and compared", async () => {
  const { engine, user } = await openPlan(plans(3));
  engine.handlers.plan_revision = () => ({ ...PLAN, title: "The first try" });
  engine.handlers.compare_plans = () => diff("-a", "+b");
  await pick(user, "Plan actions", "Export as YAML");
  expect(engine.inputs("export_plan")).toEqual([{ thread: "t1", revision: 3, format: "yaml" }]);
  await user.click(button("View revision 1"));
  await screen.findByRole("heading", { name: "The first try" });
  await user.click(button("Close"));
  await user.click(await screen.findByRole("button", { name: "Compare revision 3" }));
  await choose(user, "From: Revision 2", "Revision 1");
  await waitFor(() => expect(engine.inputs("compare_plans").at(-1)).toEqual({ thread: "t1", from: 1, to: 3 }));
});

test("the team shows without a plan, with the real status of its evidence", async () => {
  const engine = new FakeEngine();
  engine.snapshots.watch_team = () => TEAM;
  engine.handlers.read_deliverable = ({ version }) => `# Design ${version}`;
  const { user } = await openPlan(undefined, engine);
  expect(await screen.findByRole("listitem", { name: "Tester: Try it" })).toHaveTextContent("Running npm test");
  const handOff = within(screen.getByRole("region", { name: "Hand-off of Round the sum" }));
  expect(handOff.getByText("<b>Credit notes</b> differ")).toBeVisible();
  expect(handOff.getByRole("img", { name: "failed" })).toBeVisible();

  await user.click(button("Routing table"));
  expect(screen.getByRole("cell", { name: "Implementer, Architect" })).toBeVisible();
  await user.click(button("End team"));
  expect(engine.inputs("send_message")).toMatchObject([{ thread: "t1", text: "/team off", kind: "prompt" }]);
  await user.click(button("Read design v1"));
  await screen.findByRole("heading", { name: "Design 1" });
  await user.click(button("Close"));

  await user.click(await handOff.findByRole("link", { name: "npm test" }));
  expect(engine.watching("watch_thread")).toContainEqual({ thread: "mate" });
  await waitFor(() => expect(screen.getByRole("dialog").querySelector("[data-found]")).toHaveTextContent("Two"));
});
