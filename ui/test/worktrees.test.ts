import { screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { SPANS } from "../src/generated/api";
import { standing } from "./support/board";
import { FakeEngine, PREFERENCES } from "./support/FakeEngine";
import { button, choose, launch, launchThread, messageBox, patch } from "./support/launch";
import { error, items, row, said, status, tool } from "./support/views";

const CHANGES = "Include 3 uncommitted files";

function withBranches(newWorktree: boolean): FakeEngine {
  const engine = new FakeEngine();
  engine.handlers.load_preferences = () => ({ ...PREFERENCES, newWorktree });
  engine.handlers.worktree_bases = () => ({ branches: ["release", "main"], current: "main", changedFiles: 3 });
  return engine;
}

test("a new thread works in the checkout, whose branches are not read, unless a worktree is chosen", async () => {
  const { engine, user } = await launch(withBranches(false));
  await screen.findByRole("button", { name: "Works in: Project checkout" });
  await user.type(messageBox(), "Fix it{Enter}");
  await waitFor(() => expect(engine.inputs("start_thread")).toMatchObject([{ worktree: undefined }]));
  expect(engine.inputs("worktree_bases")).toEqual([]);
});

test("a worktree starts from the branch that is shown, and takes uncommitted changes only once", async () => {
  const { engine, user } = await launch(withBranches(false));
  await choose(user, "Works in: Project checkout", /New worktree/);
  await screen.findByRole("button", { name: "Base branch: main" });
  await user.click(screen.getByRole("checkbox", { name: CHANGES }));
  await user.type(messageBox(), "Fix it{Enter}");
  const worktree = { name: null, base: "main", withChanges: true };
  await waitFor(() => expect(engine.inputs("start_thread")).toMatchObject([{ worktree }]));
  expect(engine.inputs("save_preferences").at(-1)).toMatchObject({ newWorktree: true });

  await user.keyboard("{Control>}n{/Control}");
  expect(await screen.findByRole("checkbox", { name: CHANGES })).not.toBeChecked();
});

test("uncommitted changes stay behind on a branch that is not checked out", async () => {
  const { engine, user } = await launch(withBranches(true));
  await user.click(await screen.findByRole("checkbox", { name: CHANGES }));
  await choose(user, "Base branch: main", "release");
  expect(screen.getByRole("checkbox", { name: CHANGES })).toBeDisabled();
  await user.type(messageBox(), "Fix it{Enter}");
  const worktree = { base: "release", withChanges: false };
  await waitFor(() => expect(engine.inputs("start_thread")).toMatchObject([{ worktree }]));
});

test("branches that cannot be read never send the work into the checkout", async () => {
  const engine = withBranches(true);
  engine.handlers.worktree_bases = () => Promise.reject(error("git", "The index is locked."));
  const { user } = await launch(engine);
  await screen.findByText("The index is locked.");
  await user.type(messageBox(), "Fix it{Enter}");
  await waitFor(() => expect(screen.getAllByText("The index is locked.")).toHaveLength(2));
  expect(engine.inputs("start_thread")).toEqual([]);
  expect(messageBox()).toHaveValue("Fix it");
});

test("with no branch, the composer says that the thread works in the checkout", async () => {
  const engine = withBranches(true);
  engine.handlers.worktree_bases = () => ({ branches: [], current: null, changedFiles: 0 });
  const { user } = await launch(engine);
  await screen.findByText(/has no Git branch/);
  expect(button("Works in: Project checkout")).toBeVisible();
  await user.type(messageBox(), "Fix it{Enter}");
  await waitFor(() => expect(engine.inputs("start_thread")).toMatchObject([{ worktree: undefined }]));
});

test("a thread shows its branch, its target and why it waits, and is merged only once it has ended", async () => {
  const waiting = row("t1", { state: "working", activity: { kind: "queued", subject: null } });
  const { engine } = await launchThread([], { row: waiting, worktree: standing() });
  expect(screen.getByRole("region", { name: "Worktree" })).toHaveTextContent("treadle/task merges into main");
  expect(screen.getByRole("main")).toHaveTextContent(/Waiting for its turn.*Change the limit/);
  expect(button("Merge")).toBeDisabled();
  patch(engine, { status: status(row("t1"), { worktree: standing() }) });
  expect(button("Merge")).toBeEnabled();
});

test("a failed setup shows its output, and can be tried again or skipped", async () => {
  const ran = { description: null, output: "ENOENT", durationMs: 20, confinement: null, job: null };
  const call = { type: "command", command: "npm ci", end: { type: "exited", code: 1 }, ...ran } as const;
  const ending = { reason: "failed", error: error("setup", "The setup failed."), budget: null, durationMs: 1 } as const;
  const { engine, user } = await launchThread(
    items(tool(call, "failed", { setup: true, byUser: true }), { type: "runEnded", ...ending }),
  );
  expect(screen.getByRole("region", { name: "Transcript" })).toHaveTextContent(/^Worktree setupnpm ciexit 1.*ENOENT/);
  await user.click(button("Retry setup"));
  await user.click(button("Skip setup"));
  expect(engine.inputs("resume_thread")).toEqual([{ thread: "t1" }]);
  expect(engine.inputs("skip_setup")).toEqual([{ thread: "t1" }]);
});

test("the project's checkout is a chip of its own", async () => {
  await launchThread(items(said(`Not in ${SPANS.checkout}/src`)));
  expect(screen.getByTitle(/^The project's own checkout/)).toHaveTextContent("‹checkout›");
});
