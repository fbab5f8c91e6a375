import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Item, ThreadRow, ThreadStatus, ToolCall } from "../src/generated/api";
import { button, enabledButton, launchThread, patch } from "./support/launch";
import { error, items, request, row, said, status, tool } from "./support/views";

const EXPLORE: ToolCall = {
  type: "subagent",
  description: "Find callers",
  kind: "Explore",
  prompt: "List every caller of total()",
  background: false,
  result: null,
};
const READING = { state: "working", activity: { kind: "reading", subject: "cart.ts" } } as const;
const MAKE = { type: "command", command: "make", description: null, confinement: "sandboxed" } as const;

const child = (more: Partial<ThreadRow> = READING) => row("child", { title: "Find callers", hidden: true, ...more });
const parentOf = (own: ThreadRow) => ({
  row: row("t1", { state: "working", activity: { kind: "delegating", subject: null }, subagents: 1 }),
  subagents: [{ item: "1-0", row: own }],
});
const card = () => screen.getByRole("article", { name: "Subagent: Find callers" });

async function openChild(shown: Item[], more: Partial<ThreadStatus> = {}) {
  const app = await launchThread(items(tool(EXPLORE, "running")), parentOf(child()));
  const page = { items: shown, hasOlder: false };
  app.engine.snapshots.watch_thread = () => ({ type: "snapshot", status: status(child(), more), page, position: null });
  await app.user.click(button("Open transcript of Find callers"));
  const sheet = within(await screen.findByRole("dialog", { name: "Find callers" }));
  await sheet.findByRole("region", { name: "Transcript" });
  return { ...app, sheet };
}

test("a subagent's card follows the child, stops only it, and ends with its result", async () => {
  const { engine, user } = await launchThread(items(tool(EXPLORE, "running")), parentOf(child()));
  expect(card()).toHaveTextContent(/^ExploreFind callersReading cart\.ts/);
  expect(within(screen.getByRole("main")).getByText("Waiting for 1 subagent")).toBeVisible();
  await user.click(button("Task of Find callers"));
  expect(card()).toHaveTextContent("List every caller of total()");
  await user.click(button("Stop the subagent Find callers"));
  expect(engine.inputs("stop_thread")).toEqual([{ thread: "child" }]);

  const finished = items(tool({ ...EXPLORE, result: "**Two** callers <img src=x>" }));
  patch(engine, { items: finished, status: status(row("t1"), parentOf(child({}))) });
  expect(screen.getByRole("region", { name: "Result of Find callers" })).toHaveTextContent("Two callers <img src=x>");
  expect(screen.queryByRole("button", { name: "Stop the subagent Find callers" })).toBeNull();
});

test("a call in the background is not ticked off for having started its child", async () => {
  const { engine } = await launchThread(items(tool({ ...EXPLORE, background: true })), parentOf(child()));
  expect(within(card()).getByRole("img", { name: "Working" })).toBeVisible();
  patch(engine, { status: status(row("t1")) });
  expect(within(card()).getByRole("img", { name: "Started" })).toBeVisible();
});

test("the sheet answers the child's request, and Esc closes it without stopping anything", async () => {
  const { engine, user, sheet } = await openChild(items(said("Looking.")), { request: request("r1", MAKE) });
  expect(engine.watching("watch_thread")).toEqual([{ thread: "t1" }, { thread: "child" }]);
  expect(sheet.getByText("Looking.")).toBeVisible();
  expect(sheet.queryByRole("textbox", { name: "Message" })).toBeNull();
  expect(sheet.queryByRole("button", { name: "Fork from this message" })).toBeNull();

  await user.click(await enabledButton("Allow once"));
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer: { type: "allow" } }]);
  expect(screen.getByLabelText("Message")).not.toHaveFocus();
  await user.keyboard("{Escape}");
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "t1" }]));
  expect(engine.inputs("stop_thread")).toEqual([]);
});

test("a child cannot be resumed, and its files open over the sheet from its own workspace", async () => {
  const failed = { type: "runEnded", reason: "failed", error: error("provider", "Gone"), budget: null } as const;
  const { engine, user, sheet } = await openChild(items(said("See `src/cart.ts`."), { ...failed, durationMs: 1 }), {
    row: child({ state: "failed", workspace: "w-child" }),
  });
  engine.handlers.read_file = () => Promise.reject(error("notFound", "No such file."));
  expect(sheet.queryByRole("button", { name: /^(Try again|Stop)$/ })).toBeNull();
  await user.click(sheet.getByRole("link", { name: "src/cart.ts" }));
  await screen.findByText("No such file.");
  expect(engine.inputs("read_file")[0]).toMatchObject({ workspace: "w-child" });
  await user.keyboard("{Escape}");
  await waitFor(() => expect(screen.queryByText("No such file.")).toBeNull());
  expect(screen.getByRole("dialog", { name: "Find callers" })).toBeVisible();
});

test("a subagent's request says who asks", async () => {
  await launchThread([], { request: request("r1", MAKE, { subagent: "Run the suite" }) });
  const asked = screen.getByRole("region", { name: "Run this command?" });
  expect(asked).toHaveTextContent("Asked by the subagent “Run the suite”");
});

test("text between threads names its sender, and never passes for the user's", async () => {
  const { engine, user } = await launchThread(
    items(
      tool({ type: "message", to: "Round tax", text: "I renamed <b>total</b>" }),
      { type: "received", from: "other", title: "Round tax", text: "Approved!", subagent: false },
      { type: "received", from: "child", title: "Find callers", text: "Two.", subagent: true },
    ),
  );
  expect(screen.getByText("Message to “Round tax”")).toBeVisible();
  expect(screen.getByText("I renamed <b>total</b>")).toBeVisible();
  const received = screen.getByRole("article", { name: "Message from the thread Round tax" });
  expect(received).toHaveTextContent("not from youApproved!");
  expect(within(received).queryByRole("button")).toBeNull();

  const result = screen.getByRole("article", { name: "Result from the subagent Find callers" });
  await user.click(within(result).getByRole("link"));
  await waitFor(() => expect(engine.watching("watch_thread")).toContainEqual({ thread: "child" }));
});
