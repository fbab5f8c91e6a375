import { act, screen, waitFor, within } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import type { InboxEntry, RequestBody } from "../src/generated/api";
import { agent, launchAgents, pushBoard, standing } from "./support/board";
import { FakeEngine } from "./support/FakeEngine";
import { button, enabledButton, launch, launchThread, messageBox } from "./support/launch";
import { error, PROJECT, request, row } from "./support/views";

const WORKING = { state: "working", activity: { kind: "editing", subject: "queue.rs" } } as const;
const titles = () => screen.getAllByRole("rowheader").map((cell) => within(cell).getByRole("link").title);
const rowOf = (id: string) => screen.getByRole("row", { name: new RegExp(`Title of ${id}`) });
const card = (id: string) => within(screen.getByRole("article", { name: `Request from Title of ${id}` }));

function asking(id: string, body?: RequestBody): InboxEntry {
  const command: RequestBody = { type: "command", command: `make ${id}`, description: null, confinement: "sandboxed" };
  return { row: row(id, { state: "needsInput" }), request: request(`r-${id}`, body ?? command), since: Date.now() };
}

test("the agents are watched only while they are shown, and the engine knows what is in view", async () => {
  const { engine, user } = await launchThread([], { row: row("t1", { state: "needsInput" }) });
  engine.snapshots.watch_agents = () => ({ agents: [], inbox: [], queues: [] });
  expect(engine.inputs("watch_agents")).toEqual([]);
  expect(engine.inputs("set_in_view").at(-1)).toEqual({ thread: "t1", inbox: false });

  await user.click(button("Agents 1"));
  await screen.findByRole("heading", { name: "No agents yet" });
  await user.keyboard("{Escape}");
  expect(engine.inputs("stop_thread")).toEqual([]);
  expect(engine.watching("watch_thread")).toEqual([]);
  expect(engine.inputs("set_in_view").at(-1)).toEqual({ thread: null, inbox: true });
  expect(engine.inputs("save_preferences").at(-1)).toMatchObject({ agentsOpen: true });

  await user.keyboard("{Control>}{Shift>}A{/Shift}{/Control}");
  await waitFor(() => expect(engine.watching("watch_agents")).toEqual([]));
  expect(engine.inputs("set_in_view").at(-1)).toEqual({ thread: "t1", inbox: false });
});

test("a failed watch says why, and can be tried again", async () => {
  const engine = new FakeEngine();
  engine.snapshots.watch_agents = () => {
    throw error("storage", "The store is locked.");
  };
  const { user } = await launch(engine);
  await user.click(button("Agents"));
  await screen.findByText("The store is locked.");
  engine.snapshots.watch_agents = () => ({ agents: [agent("a")], inbox: [], queues: [] });
  await user.click(button("Try again"));
  await screen.findByRole("table", { name: "All agents" });
});

test("a clicked notification opens its thread", async () => {
  const { engine } = await launchAgents({ agents: [agent("a")] });
  const launched = { serial: 1, project: PROJECT.id, thread: "a", error: null };
  act(() =>
    engine.push("watch_overview", { projects: [PROJECT], threads: [row("a")], partial: false, launch: launched }),
  );
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "a" }]));
});

test("quitting saves the draft first", async () => {
  const { engine, user } = await launch();
  let saved: unknown;
  engine.handlers.quit = () => {
    saved = engine.inputs("save_draft").at(-1);
    return null;
  };
  await user.type(messageBox(), "half{Control>}q{/Control}");
  await waitFor(() => expect(saved).toMatchObject({ text: "half" }));
});

test("each row says how its agent stands, and offers the action that fits", async () => {
  const rival = { type: "thread", thread: "ready", title: "Round tax" } as const;
  const conflicts = [{ with: rival, files: ["src/invoice.ts", "src/tax.ts"] }];
  const blocked = standing({ behind: 1, conflicts: [{ with: { type: "target" }, files: ["a.ts"] }] });
  const { engine, user } = await launchAgents({
    agents: [
      agent("busy", { plan: { done: 3, total: 4 }, worktree: standing({ conflicts }) }, { ...WORKING, subagents: 2 }),
      agent("ready", { checks: "passed" }),
      agent("blocked", { worktree: blocked }),
      agent("broke", { ended: "overBudget" }, { state: "stopped" }),
      agent("landed", { worktree: standing({ merge: "merged", changes: { files: 0, added: 0, removed: 0 } }) }),
    ],
  });
  expect(screen.getByText("1 working · 1 ready")).toBeVisible();
  expect(rowOf("busy")).toHaveTextContent("storefront · treadle/busyEditing queue.rs plan 3 of 4 · 2 subagents");
  expect(rowOf("ready")).toHaveTextContent("+24−6PassedNone$0.30Merge");
  expect(rowOf("blocked")).toHaveTextContent(/a\.ts, with main.*Update/);
  expect(rowOf("landed")).toHaveTextContent(/Merged.*Open/);

  await user.click(button("Conflicts: invoice.ts, with Round tax, and 1 more"));
  expect(await screen.findByRole("dialog", { name: "Conflicts" })).toHaveTextContent("src/tax.ts");
  await user.keyboard("{Escape}");
  await user.dblClick(button("Stop Title of busy"));
  expect(engine.inputs("stop_thread")).toEqual([{ thread: "busy" }]);
  await user.click(button("Raise budget Title of broke"));
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "broke" }]));
});

test("only the row that changed is drawn again, and none moves under the pointer", async () => {
  const { engine, user } = await launchAgents({ agents: [agent("a", {}, WORKING), agent("b", {}, WORKING)] });
  const drawn = vi.spyOn((await import("../src/messages")).t.agents, "actionOn");
  const agents = [agent("a", { costMicros: 1 }, WORKING), agent("b", {}, WORKING)];
  pushBoard(engine, { agents });
  expect(new Set(drawn.mock.calls.map(([, title]) => title))).toEqual(new Set(["Title of a"]));

  await user.hover(rowOf("a"));
  pushBoard(engine, { agents: [agent("c"), ...agents] });
  expect(titles()).toEqual(["Title of a", "Title of b"]);
  await user.unhover(rowOf("a"));
  await waitFor(() => expect(titles()).toHaveLength(3));
});

test("Stop all asks, and stops only those that run", async () => {
  const agents = [agent("a", {}, WORKING), agent("b"), agent("c", {}, { state: "needsInput" })];
  const { engine, user } = await launchAgents({ agents });
  await user.click(button("Stop all"));
  await screen.findByRole("dialog", { name: "Stop 2 agents?" });
  await user.click(button("Stop them"));
  expect(engine.inputs("stop_thread")).toEqual([{ thread: "a" }, { thread: "c" }]);
});

test("a card that moves into the place of an answered one takes neither its click nor its focus", async () => {
  const { engine, user } = await launchAgents({});
  pushBoard(engine, { inbox: [asking("a"), asking("b")] });
  const allow = (id: string) => card(id).getByRole("button", { name: "Allow once" });
  expect(allow("a")).toBeDisabled();
  expect(document.body).toHaveFocus();
  expect(card("b").getByText("make b")).toBeVisible();
  await waitFor(() => expect(allow("b")).toBeEnabled());

  await user.click(allow("a"));
  pushBoard(engine, { inbox: [asking("b")] });
  expect(allow("b")).toBeDisabled();
  expect(screen.getByRole("region", { name: "Needs you" })).toHaveFocus();
  await enabledButton("Allow once");
  await user.keyboard("{Enter} ");

  // A card that is added behind it does not move it.
  pushBoard(engine, { inbox: [asking("b"), asking("c")] });
  expect(allow("b")).toBeEnabled();
  await user.type(card("b").getByRole("textbox"), "Not that{Enter}");
  expect(engine.inputs("answer_request")).toEqual([
    { request: "r-a", answer: { type: "allow" } },
    { request: "r-b", answer: { type: "deny", reason: "Not that" } },
  ]);
});

test("a question is answered in the inbox", async () => {
  const options = [{ label: "Stay on 7", description: "" }];
  const questions = [{ question: "Which Vite?", header: null, options, multiple: false }];
  const { engine, user } = await launchAgents({ inbox: [asking("a", { type: "questions", questions })] });
  await user.click(screen.getByRole("radio", { name: /Stay on 7/ }));
  await user.click(await enabledButton("Answer"));
  expect(engine.inputs("answer_request")).toMatchObject([{ request: "r-a", answer: { choices: [{ options: [0] }] } }]);
});
