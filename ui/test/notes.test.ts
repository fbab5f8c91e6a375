import { act, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Note } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, field, fill, launchThread } from "./support/launch";
import { note } from "./support/planning";
import { pick } from "./support/reviewing";
import { error, items, said, tool } from "./support/views";

const memory = (...notes: Note[]) => ({ notes, tokens: 40, budgetTokens: 2000 });
const PROPOSED = note("n1", "Use pnpm", { isProposed: true, isInPrompt: false });

test("notes are added, edited and deleted, and one that is refused keeps its text", async () => {
  const engine = new FakeEngine();
  engine.snapshots.watch_memory = () => memory(PROPOSED, note("n2", "Old", { scope: "user", isInPrompt: false }));
  const { user } = await launchThread(items(said("Hi")), {}, engine);
  await pick(user, "Thread actions", "Memory…");
  await screen.findByText("40 of 2,000 tokens", {}, { timeout: 10_000 });
  expect(screen.getByRole("region", { name: "All projects" })).toHaveTextContent("Over the budget");

  await fill(user, "New note", "x".repeat(1001));
  expect(button("Add note")).toBeDisabled();
  engine.handlers.save_note = () => Promise.reject(error("storage", "The disk is full."));
  await fill(user, "New note", "Be brief");
  await user.click(button("This thread"));
  await user.click(button("Add note"));
  await screen.findByText("The disk is full.");
  expect(await field("New note")).toHaveValue("Be brief");

  engine.handlers.save_note = () => "n2";
  await user.click(button("Edit note: Old"));
  await fill(user, "Text of the note", "New");
  await user.click(button("Save"));
  await user.click(await screen.findByRole("button", { name: "Delete note: Old" }));
  await user.click(button("Dismiss note: Use pnpm"));
  const place = { project: "p1", thread: "t1" };
  expect(engine.inputs("save_note")).toEqual([
    { place, scope: "thread", note: null, text: "Be brief" },
    { place, scope: "user", note: "n2", text: "New" },
  ]);
  expect(engine.inputs("delete_note")).toEqual(["n2", "n1"].map((id) => ({ place, note: id })));
});

test("a note's card offers Keep only while it is proposed", async () => {
  const engine = new FakeEngine();
  engine.snapshots.watch_memory = () => memory(PROPOSED);
  const call = tool({ type: "note", scope: "project", text: "Use pnpm", note: "n1" });
  const { user } = await launchThread(items(call), {}, engine);
  await user.click(await screen.findByRole("button", { name: "Keep note: Use pnpm" }));
  expect(engine.inputs("save_note")).toEqual([
    { place: { project: null, thread: "t1" }, scope: "project", note: "n1", text: "Use pnpm" },
  ]);
  act(() => engine.push("watch_memory", memory(note("n1", "Use pnpm"))));
  expect(screen.queryByRole("button", { name: /^Keep note/ })).toBeNull();
  expect(screen.getByText("kept")).toBeVisible();
});
