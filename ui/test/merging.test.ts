import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Merge } from "../src/generated/api";
import { agent, launchAgents, merge, mergePreview, standing } from "./support/board";
import { FakeEngine } from "./support/FakeEngine";
import { button, enabledButton, field, fill, launchThread } from "./support/launch";
import { error } from "./support/views";

async function openPreview(preview = mergePreview()) {
  const engine = new FakeEngine();
  engine.handlers.preview_merge = () => preview;
  const app = await launchAgents({ agents: [agent("a")] }, engine);
  await app.user.click(button("Merge Title of a"));
  await field("Commit message");
  return app;
}

const queueOf = (...merges: Merge[]) => ({ queues: [{ project: "p1", target: "main", merges }] });

test("a merge is previewed, and queued with the version that was seen", async () => {
  const { engine, user } = await openPreview();
  expect(screen.getByRole("dialog")).toHaveTextContent(/Into main.*src\/login\.ts.*Checkstest/);
  await user.click(button("Keep commits"));
  await user.click(await enabledButton("Merge"));
  await screen.findByText("“Title of a” is in the merge queue");
  expect(engine.inputs("merge_thread")).toEqual([{ thread: "a", squash: false, message: null, version: "v1" }]);
  expect(engine.inputs("save_preferences").at(-1)).toMatchObject({ keepCommits: true });
});

test("work that has changed is previewed again, and the message stays", async () => {
  const { engine, user } = await openPreview();
  await fill(user, "Commit message", "Fix login");
  engine.handlers.merge_thread = ({ version }) => (version === "v2" ? "m" : Promise.reject(error("stale", "Changed")));
  engine.handlers.preview_merge = () => mergePreview({ version: "v2", conflicts: ["a.ts"], checks: [] });
  await user.click(await enabledButton("Merge"));
  await screen.findByText("Conflicts with main in 1 file");
  expect(screen.getByRole("dialog")).toHaveTextContent(/has no checks.*has changed since the preview/);
  await user.click(await enabledButton("Merge"));
  expect(engine.inputs("merge_thread").at(-1)).toMatchObject({ squash: true, message: "Fix login", version: "v2" });
});

test("work that is applied to the checkout can be undone there", async () => {
  const { engine, user } = await openPreview();
  engine.handlers.apply_thread = () => ({ checkpoint: "c1", files: 2 });
  await user.click(await enabledButton("Apply to checkout"));
  await waitFor(() => expect(screen.queryByRole("dialog")).toBeNull());
  await user.click(button("Undo"));
  expect(engine.inputs("apply_thread")).toEqual([{ thread: "a", version: "v1" }]);
  expect(engine.inputs("rewind")).toMatchObject([
    { request: { place: { workspace: "w1", thread: null }, target: { type: "undo", checkpoint: "c1" }, files: true } },
  ]);
});

test("the queue says what became of each merge, and sends a failed one back in one click", async () => {
  const { engine, user } = await launchAgents(
    queueOf(
      merge("a", { state: "merged", commit: "abc1234" }),
      merge("b", { state: "checksFailed", log: "log-b", error: error("checksFailed", "The check test failed.") }),
      merge("c", { state: "moving" }),
      merge("d"),
    ),
  );
  const [landed, failed] = within(screen.getByRole("list", { name: "Merges into main of storefront" })).getAllByRole(
    "listitem",
  );
  expect(landed).toHaveTextContent(/^Title of aMerged as abc1234No checks ranClear$/);
  expect(failed).toHaveTextContent("The check test failed.");
  expect(button("Cancel the merge of Title of c")).toBeDisabled();

  await user.click(button("Send back Title of b"));
  await user.click(button("Cancel the merge of Title of d"));
  expect(engine.inputs("send_back")).toEqual([{ merge: "m-b" }]);
  expect(engine.inputs("clear_merge")).toEqual([{ merge: "m-d" }]);
  await user.click(button("Show checks of Title of b"));
  await waitFor(() => expect(engine.watching("watch_thread")).toEqual([{ thread: "log-b" }]));
});

test("all that are behind are updated, and one failure does not hold up the rest", async () => {
  const engine = new FakeEngine();
  engine.handlers.update_worktree = ({ thread }) =>
    thread === "a" ? Promise.reject(error("git", "It is locked.")) : { conflicts: thread === "b" ? ["x.ts"] : [] };
  const behind = ["a", "b", "c"].map((id) => agent(id, { worktree: standing({ behind: 1 }) }));
  const queued = agent("queued", { worktree: standing({ behind: 1, merge: "waiting" }) });
  const { user } = await launchAgents({ agents: [...behind, queued, agent("current")] }, engine);
  await user.click(button("Update all"));
  await screen.findByText("Updated 1 thread");
  expect(screen.getByText("“Title of a” was not updated: It is locked.")).toBeVisible();
  expect(screen.getByText("Updated “Title of b”, with conflicts in 1 file")).toBeVisible();
  await user.click(button("Update Title of c"));
  expect(engine.inputs("update_worktree")).toEqual(["a", "b", "c", "c"].map((thread) => ({ thread })));
});

test("a thread's header offers the update, and leads from a failed merge to the queue", async () => {
  const engine = new FakeEngine();
  engine.handlers.update_worktree = () => ({ conflicts: [] });
  engine.snapshots.watch_agents = () => ({ agents: [], inbox: [], ...queueOf(merge("t1", { state: "conflict" })) });
  const { user } = await launchThread([], { worktree: standing({ behind: 2, merge: "conflict" }) }, engine);
  await user.click(await screen.findByRole("button", { name: "2 behind · Update" }));
  expect(engine.inputs("update_worktree")).toEqual([{ thread: "t1" }]);
  await user.click(button("Not merged: conflict. Show the merge queue"));
  await waitFor(() => expect(screen.getByRole("region", { name: "Merge queue" })).toHaveFocus());
});
