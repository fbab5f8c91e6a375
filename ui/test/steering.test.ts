import { screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { SPANS } from "../src/generated/api";
import { button, field, launchThread, messageBox, patch } from "./support/launch";
import { error, queued, row, status } from "./support/views";

const working = row("t1", { state: "working" });

test("during a run Enter steers, and Alt+Enter or the button queues for after it", async () => {
  const { engine, user } = await launchThread([], { row: working });
  await user.keyboard("one{Enter}");
  await user.keyboard("two{Alt>}{Enter}{/Alt}");
  await user.keyboard("three");
  await user.click(button("Queue for after the run"));
  expect(engine.inputs("send_message")).toMatchObject([
    { text: "one", delivery: "steer" },
    { text: "two", delivery: "afterRun" },
    { text: "three", delivery: "afterRun" },
  ]);
});

test("an entry is switched, moved and removed", async () => {
  const queue = [queued("a", "one"), queued("b", "ls", { kind: "shell", delivery: "afterRun" }), queued("c", "three")];
  const { engine, user } = await launchThread([], { row: working, queue });
  const second = within(screen.getByText("!ls").closest("li") as HTMLElement);
  for (const name of [/^After run/, "Move up", "Move down", "Remove from the queue"])
    await user.click(second.getByRole("button", { name }));
  expect(engine.inputs("edit_queued")).toEqual([
    { thread: "t1", message: "b", text: "ls", delivery: "steer", kind: "shell" },
  ]);
  expect(engine.inputs("move_queued")).toMatchObject([
    { message: "b", before: "a" },
    { message: "b", before: null },
  ]);
  expect(engine.inputs("unqueue_message")).toEqual([{ thread: "t1", message: "b" }]);
  expect(screen.queryByRole("button", { name: "Send now" })).toBeNull();
});

test("an entry is edited in place with its spans spelled out, and Esc gives up the edit but not the run", async () => {
  const { engine, user } = await launchThread([], { row: working, queue: [queued("a", `in ${SPANS.home}`)] });
  await user.click(button("Edit"));
  expect(await field("Queued message")).toHaveValue("in ‹home›");
  await user.keyboard(" no{Escape}");
  expect(button("Edit")).toHaveFocus();
  await user.keyboard("{Enter}/notes{Enter}");
  expect(engine.inputs("edit_queued")).toEqual([
    { thread: "t1", message: "a", text: `in ${SPANS.home}/notes`, delivery: "steer", kind: "prompt" },
  ]);
  expect(engine.inputs("stop_thread")).toEqual([]);
  expect(messageBox()).toHaveValue("");
});

test("a refused edit stays in its box, and one that comes too late goes to the composer once", async () => {
  const { engine, user } = await launchThread([], { row: working, queue: [queued("a", "ls", { kind: "shell" })] });
  engine.handlers.edit_queued = () => Promise.reject(error("storage", "The disk is full."));
  await user.click(button("Edit"));
  await user.keyboard(" -l{Enter}");
  expect(await screen.findByRole("alert")).toHaveTextContent("The disk is full.");
  engine.handlers.edit_queued = () => Promise.reject(error("stale", "Too late."));
  await user.keyboard("{Enter}");
  patch(engine, { status: status(working) });
  expect(messageBox()).toHaveValue("!ls -l");
});

test("an edit goes to the composer when the agent takes the message meanwhile", async () => {
  const { engine, user } = await launchThread([], { row: working, queue: [queued("a", "one")] });
  await user.click(button("Edit"));
  await user.keyboard(" more");
  patch(engine, { status: status(working) });
  expect(messageBox()).toHaveValue("one more");
  expect(messageBox()).toHaveFocus();
});

test("with no run in progress the queue offers to be sent", async () => {
  const { engine, user } = await launchThread([], { queue: [queued("a", "one")] });
  await user.click(button("Send now"));
  expect(engine.inputs("resume_thread")).toEqual([{ thread: "t1" }]);
});
