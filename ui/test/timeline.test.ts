import { act, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Checkpoint, RewindFile, RewindPreview } from "../src/generated/api";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, enabledButton, fill, launch, launchThread, messageBox, openSettings } from "./support/launch";
import { error, items, row, said, status } from "./support/views";

const PLACE = { workspace: "w1", thread: "t1" };
const TALK = items({ type: "user", text: "Round once", images: [], mentions: [] }, said("Rounded."));

function checkpoint(id: string, more: Partial<Checkpoint>): Checkpoint {
  const prompt = { item: "1-0", text: "Round once" };
  return {
    id,
    at: Date.now(),
    kind: "edit",
    subject: null,
    item: null,
    prompt,
    files: [],
    moreFiles: 0,
    checks: null,
    expired: false,
    ...more,
  };
}

function file(path: string, more: Partial<RewindFile> = {}): RewindFile {
  return { id: path, path, change: "modified", probable: false, conflict: null, ...more };
}

function previewing(more: Partial<RewindPreview> = {}, engine = new FakeEngine()): FakeEngine {
  engine.handlers.preview_rewind = () => ({
    files: [file("a.ts")],
    omittedFiles: 0,
    uncovered: [],
    droppedMessages: 1,
    version: "v1",
    ...more,
  });
  engine.handlers.rewind ??= () => ({ checkpoint: "r1", files: 1, message: "Round once" });
  return engine;
}

async function launchTimeline() {
  const engine = previewing();
  const files = [{ path: "a.ts", change: "modified" as const }];
  const checkpoints = [
    checkpoint("c0", { kind: "saved", subject: "old", prompt: null, expired: true }),
    checkpoint("c1", { kind: "start" }),
    checkpoint("c2", { files, checks: "passed" }),
    checkpoint("c3", { kind: "rewind", prompt: null, files }),
  ];
  engine.snapshots.watch_timeline = () => ({ checkpoints, omitted: 0, error: null });
  const app = await launchThread(TALK, {}, engine);
  await app.user.click(screen.getByRole("tab", { name: "Timeline" }));
  return { ...app, list: within(await screen.findByRole("region", { name: "Checkpoints" })) };
}

test("a checkpoint is forked into a worktree, and the new thread opens", async () => {
  const { engine, user, list } = await launchTimeline();
  const forked = later<string>();
  engine.handlers.fork_checkpoint = () => forked.promise;
  await user.click(list.getByRole("button", { name: "Actions for checkpoint Start" }));
  await user.click(await screen.findByRole("menuitem", { name: /^Fork into a worktree/ }));
  await list.findByText("Forking…");
  forked.resolve("fork");
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "fork" }]));
  expect(engine.inputs("fork_checkpoint")).toEqual([{ thread: "t1", checkpoint: "c1" }]);
});

test("checkpoints are listed under their prompt, and any two are compared from the older to the newer", async () => {
  const { engine, user, list } = await launchTimeline();
  expect(list.getByRole("heading", { name: "Round once" })).toBeVisible();
  expect(list.getByRole("img", { name: "Checks passed" })).toBeVisible();
  expect(list.queryByRole("button", { name: /old/ })).toBeNull();
  await fill(user, "Checkpoint title", "Before lunch");
  await user.keyboard("{Enter}");
  expect(engine.inputs("save_checkpoint")).toEqual([{ place: PLACE, title: "Before lunch" }]);

  await user.click(button("Actions for checkpoint Edit: a.ts"));
  await user.click(await screen.findByRole("menuitem", { name: "Compare with another…" }));
  await user.click(button("Compare with Start"));
  expect(screen.getByRole("tab", { selected: true })).toHaveTextContent("Review");
  await waitFor(() =>
    expect(engine.watching("watch_review")).toMatchObject([{ scope: { type: "checkpoints", from: "c1", to: "c2" } }]),
  );
  expect(engine.watching("watch_timeline")).toEqual([]);
});

test("taking back one step leaves the conversation, and undoing a rewind moves it", async () => {
  const { engine, user } = await launchTimeline();
  await user.click(button("Actions for checkpoint Edit: a.ts"));
  await user.click(await screen.findByRole("menuitem", { name: /Take back only this/ }));
  await user.click(await enabledButton("Take back"));
  await user.click(await screen.findByRole("button", { name: "Undo this rewind" }));
  await user.click(await enabledButton("Take back"));
  expect(engine.inputs("rewind")).toMatchObject([
    { request: { target: { type: "undo", checkpoint: "c2" }, files: true, conversation: false } },
    { request: { target: { type: "undo", checkpoint: "c3" }, files: true, conversation: true } },
  ]);
});

test("a rewound message returns below the draft with its images, and the toast undoes the rewind", async () => {
  const { engine, user } = await launchThread(TALK, {}, previewing());
  await user.keyboard("half a thought");
  await user.click(button("Rewind to before this message"));
  engine.handlers.draft_images = () => [{ id: "i1", width: 1, height: 1 }];
  await user.click(await enabledButton("Rewind"));
  await waitFor(() => expect(messageBox()).toHaveValue("half a thought\nRound once"));
  await waitFor(() => expect(messageBox()).toHaveFocus());
  expect(await screen.findByRole("button", { name: "Remove image 1" })).toBeVisible();

  const page = { items: [{ id: "3-0", body: { type: "rewound" as const } }], hasOlder: false };
  act(() => engine.push("watch_thread", { type: "snapshot", status: status(row("t1")), page, position: null }));
  expect(screen.queryByText("Rounded.")).toBeNull();
  expect(screen.getByText("Rewound to here")).toBeVisible();

  await user.click(button("Undo"));
  expect(engine.inputs("rewind")).toMatchObject([
    {
      request: { place: PLACE, target: { type: "message", item: "1-0" }, files: true, conversation: true },
      version: "v1",
    },
    { request: { target: { type: "undo", checkpoint: "r1" } }, version: null },
  ]);
});

test("each conflict needs a choice, and a stale preview asks again before it overwrites", async () => {
  const files = [
    file("a.ts", { conflict: "edited" }),
    file("dir", { conflict: "blocked" }),
    file("b.ts", { probable: true }),
  ];
  const engine = previewing({ files, uncovered: [{ path: "big.bin", reason: "tooLarge" }] });
  engine.handlers.rewind = () => Promise.reject(error("stale", "Changed."));
  const { user } = await launchThread(TALK, {}, engine);
  await user.keyboard("/rewind{Enter}");
  expect(await screen.findByRole("list", { name: "Not covered" })).toHaveTextContent("big.bintoo large");
  expect(button("Rewind")).toBeDisabled();
  await user.click(screen.getByRole("radio", { name: "Overwrite" }));
  await user.click(within(screen.getByRole("group", { name: "Choice for dir" })).getByRole("radio"));
  await user.click(screen.getByRole("checkbox", { name: "Take back b.ts" }));
  previewing({ files, version: "v2" }, engine);
  await user.click(button("Rewind"));

  expect(await screen.findByText("Something changed while you were reading.")).toBeVisible();
  expect(await screen.findByRole("radio", { name: "Overwrite" })).not.toBeChecked();
  await user.click(screen.getByRole("radio", { name: "Overwrite" }));
  await user.click(button("Rewind"));
  const choices = { keep: ["dir", "b.ts"], overwrite: ["a.ts"] };
  expect(engine.inputs("rewind")).toMatchObject([
    { version: "v1", ...choices },
    { version: "v2", ...choices },
  ]);
});

test("a fork opens its thread", async () => {
  const { engine, user } = await launchThread(TALK);
  engine.handlers.fork_thread = () => "t2";
  await user.click(screen.getAllByRole("button", { name: "Fork from this message" })[1] as HTMLElement);
  expect(engine.inputs("fork_thread")).toEqual([{ thread: "t1", item: "2-0" }]);
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "t2" }]));
});

test("with no thread, a checkpoint belongs to the project", async () => {
  const { engine, user } = await launch();
  await user.keyboard("/checkpoint clean slate{Enter}");
  expect(engine.inputs("save_checkpoint")).toEqual([
    { place: { workspace: "w1", thread: null }, title: "clean slate" },
  ]);
  await waitFor(() => expect(messageBox()).toHaveValue(""));
});

test("Settings refuses a cap out of range, and cleans up only after a confirmation", async () => {
  const { engine, user } = await launch();
  const projects = [{ project: "p1", name: "storefront", bytes: 3 * 1024 ** 2, checkpoints: 9, archived: 2 }];
  engine.handlers.storage = () => ({ projects, maxFileMb: 8, maxProjectMb: 512 });
  await openSettings(user, "Checkpoints");
  await fill(user, "Largest file, in MB", "33");
  await user.keyboard("{Enter}");
  expect(screen.getByRole("alert")).toHaveTextContent("from 1 to 32");
  await user.keyboard("{Backspace}{Enter}");
  expect(engine.inputs("set_checkpoint_caps")).toEqual([{ maxFileMb: 3, maxProjectMb: 512 }]);

  await user.click(button("Clean up the checkpoints of storefront"));
  expect(engine.inputs("clean_checkpoints")).toEqual([]);
  await user.click(button("Delete checkpoints"));
  expect(engine.inputs("clean_checkpoints")).toEqual([{ project: "p1", onlyArchived: true }]);
});
