import { act, screen, waitFor, within } from "@testing-library/react";
import type { UserEvent } from "@testing-library/user-event";
import { expect, test } from "vitest";
import type { GitOutcome, GitPreview } from "../src/generated/api";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, choose, enabledButton, fill, launch, launchThread, messageBox } from "./support/launch";
import { check, commitRow, error, receipts, repository } from "./support/views";

const PREVIEW: GitPreview = { command: "git …", commits: [], lost: [], files: [], moreFiles: 0, version: "v1" };

function withRepository(more: Parameters<typeof repository>[0] = {}): FakeEngine {
  const engine = new FakeEngine();
  const branches = ["main", "topic"].map((name) => ({ name, remote: false, at: 0, subject: "Start" }));
  const upstream = { name: "origin/main", ahead: 1, behind: 0 };
  engine.snapshots.watch_git = () => repository({ hasRemote: true, upstream, branches, ...more });
  engine.handlers.preview_git = () => PREVIEW;
  engine.handlers.run_git = () => ({ end: "done", output: "", checkpoint: null });
  return engine;
}

async function openGit(user: UserEvent) {
  await user.click(screen.getByRole("tab", { name: /^Git/ }));
  await screen.findByRole("button", { name: "Fetch" });
}

async function pick(user: UserEvent, menu: string, item: RegExp) {
  await user.click(await screen.findByRole("button", { name: menu }));
  await user.click(await screen.findByRole("menuitem", { name: item }));
}

test("an action runs only after its preview, can be cancelled, and shows why it failed", async () => {
  const { engine, user } = await launch(withRepository());
  const outcome = later<GitOutcome>();
  engine.handlers.run_git = () => outcome.promise;
  await openGit(user);
  expect(screen.getByText("origin/main · 1 ahead")).toBeVisible();
  await user.click(button("Push"));
  const confirm = await enabledButton("Push now");
  expect(engine.inputs("run_git")).toEqual([]);
  await user.click(confirm);
  expect(engine.inputs("run_git")).toMatchObject([{ action: { type: "push", force: false }, version: "v1" }]);
  await user.click(await screen.findByRole("button", { name: "Cancel the Git action" }));
  expect(engine.inputs("cancel_commit")).toEqual([{ workspace: "w1" }]);
  await act(async () => outcome.resolve({ end: "failed", output: "rejected", checkpoint: null }));
  expect(screen.getByRole("region", { name: "Git's output" })).toHaveTextContent("rejected");
});

test("a forced push shows what is lost, and a stale one is previewed again instead of run", async () => {
  const { engine, user } = await launch(withRepository());
  engine.handlers.run_git = () => Promise.reject(error("stale", "Moved."));
  await openGit(user);
  await pick(user, "More Git actions", /^Force push/);
  const confirm = await enabledButton("Force push");
  engine.handlers.preview_git = () => ({ ...PREVIEW, lost: [commitRow("bbbbbbbb", "Their work")], version: "v2" });
  await user.click(confirm);
  expect(await screen.findByRole("list", { name: "Commits that would be lost" })).toHaveTextContent("Their work");
  expect(screen.getByText("The repository changed while you were reading.")).toBeVisible();
  expect(engine.inputs("run_git")).toHaveLength(1);
});

test("branches, another branch's log and stashes lead to their actions", async () => {
  const engine = withRepository({ stashes: [commitRow("ssssssss", "WIP")] });
  engine.snapshots.watch_receipts = () => receipts({ checks: [check("test")] });
  engine.handlers.git_log = ({ branch }) => ({
    commits: [commitRow(`id-${branch}`, `On ${branch ?? "main"}`)],
    hasMore: false,
  });
  const { user } = await launchThread([], {}, engine);
  const confirm = async (name: string) => user.click(await enabledButton(name));
  await openGit(user);
  await pick(user, "Actions for commit On main", /Bisect with test/);
  await confirm("Start bisect");
  await choose(user, /^Log of/, "topic");
  await pick(user, "Actions for commit On topic", /Cherry-pick/);
  await confirm("Cherry-pick");
  await user.click(button("Branches"));
  await fill(user, "New branch name", "fix");
  await user.keyboard("{Enter}");
  await confirm("Create");
  await user.click(button("Stashes"));
  await pick(user, "Actions for stash WIP", /Apply and drop/);
  await confirm("Apply and drop");
  expect(engine.inputs("run_git")).toMatchObject([
    { action: { type: "bisect", good: "id-null", check: "test" } },
    { action: { type: "cherryPick", commit: "id-topic" } },
    { action: { type: "createBranch", name: "fix" } },
    { action: { type: "applyStash", stash: "ssssssss", pop: true } },
  ]);
});

test("a stopped rebase is resolved part by part, or by the agent", async () => {
  const { engine, user } = await launchThread([], {}, withRepository({ operation: "rebase", conflicts: ["a.ts"] }));
  const disputed = { type: "disputed" as const, oursLabel: "HEAD", ours: ["1"], theirsLabel: "topic", theirs: ["2"] };
  const parts = [disputed, { type: "agreed" as const, lines: ["x"], omitted: 0 }, disputed];
  engine.handlers.read_conflict = () => ({ parts, oursExists: true, theirsExists: true, version: "f1" });
  await openGit(user);
  expect(button("Continue")).toBeDisabled();
  await user.click(button("Ask the agent to resolve"));
  expect(engine.inputs("send_message")).toMatchObject([
    { kind: "prompt", text: expect.stringMatching(/"a\.ts".*Do not continue/s) },
  ]);

  await user.click(button("Resolve a.ts"));
  const take = async (part: string, name: string) =>
    user.click(within(await screen.findByRole("group", { name: part })).getByRole("radio", { name }));
  await take("Conflict 2 of 2", "Take both");
  expect(button("Mark resolved")).toBeDisabled();
  await take("Conflict 1 of 2", "Take theirs");
  await user.click(button("Mark resolved"));
  expect(engine.inputs("resolve_conflict")).toMatchObject([
    { version: "f1", resolution: { type: "parts", choices: ["theirs", "both"] } },
  ]);
});

test("with no thread, the request to resolve waits in the composer, and a merge cannot skip", async () => {
  const { engine, user } = await launch(withRepository({ operation: "merge", conflicts: ["a.ts"] }));
  await openGit(user);
  expect(screen.queryByRole("button", { name: "Skip" })).toBeNull();
  await user.click(button("Ask the agent to resolve"));
  await waitFor(() => expect(messageBox()).toHaveDisplayValue(/A Git merge has stopped/));
  expect(engine.inputs("start_thread")).toEqual([]);
});
