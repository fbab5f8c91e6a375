import { act, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { CommitOutcome, FileDiff, OfReview } from "../src/generated/api";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, choose, launch, launchThread } from "./support/launch";
import { changedFile, changes, textDiff } from "./support/review";
import { launchReview, lines } from "./support/reviewing";
import { commitRow, diff, repository } from "./support/views";

const commitMessage = () => screen.getByRole("textbox", { name: "Commit message" });
const scopes = (engine: FakeEngine) => engine.watching("watch_review").map((of) => (of as OfReview).scope);

test("each line's text is in one piece, unified and split", async () => {
  const { engine, user } = await launchReview([changedFile("price.py")]);
  expect(screen.getByRole("tab", { name: "Review 1" })).toBeVisible();
  expect(lines()).toEqual(["keep", "total = net - tax", "total = net + tax"]);
  await user.click(button("Split"));
  expect(lines()).toEqual(["keep", "keep", "total = net - tax", "total = net + tax"]);
  expect(engine.inputs("save_preferences").at(-1)).toMatchObject({ splitDiffs: true });
});

test("a changed file keeps its old diff on screen until the new one arrives", async () => {
  const { engine } = await launchReview();
  const next = later<FileDiff>();
  engine.handlers.file_diff = () => next.promise;
  act(() => engine.push("watch_review", changes([changedFile("a.py", { version: "v2" })])));
  expect(lines()).toHaveLength(3);
  next.resolve(textDiff(diff("+fresh")));
  await waitFor(() => expect(lines()).toEqual(["fresh"]));
});

test("of two thousand files, only those in view are asked for", async () => {
  const { engine } = await launchReview(Array.from({ length: 2000 }, (_, index) => changedFile(`${index}.py`)));
  expect(engine.inputs("file_diff").length).toBeLessThan(20);
  expect(screen.getAllByRole("treeitem").length).toBeLessThan(60);
});

test("a file just out of view has its hunks for j and k, and no lines until they are near", async () => {
  await launchReview(Array.from({ length: 30 }, (_, index) => changedFile(`${index}.py`)));
  const [lastInView, below] = screen.getAllByRole("article").slice(-2);
  await waitFor(() => expect(below?.querySelector("[data-hunk]")).toBeInTheDocument());
  expect(lastInView?.querySelectorAll(".code-line")).toHaveLength(3);
  expect(below?.querySelectorAll(".code-line")).toHaveLength(0);
});

test("a commit takes the ticked files as they were seen, and its hash outlasts the list", async () => {
  const { engine, user } = await launchReview([changedFile("a.py", { version: "v7" }), changedFile("b.py")]);
  engine.handlers.commit = () => ({ type: "committed", shortHash: "abc1234", output: "" });
  await user.click(button("Commit"));
  expect(screen.getByRole("alert")).toHaveTextContent("Write a commit message first.");
  await user.click(screen.getByRole("checkbox", { name: "Include b.py" }));
  await user.type(commitMessage(), "Fix the jk sign");
  await user.click(button("Commit"));
  expect(engine.inputs("commit")).toEqual([
    {
      workspace: "w1",
      thread: "t1",
      message: "Fix the jk sign",
      files: [{ id: "id:a.py", version: "v7" }],
      staged: null,
      amend: null,
    },
  ]);
  expect(commitMessage()).toHaveValue("");
  act(() => engine.push("watch_review", changes()));
  expect(screen.getByText("abc1234")).toBeVisible();
});

test("a slow commit can be cancelled, and a refusal shows the hook's output and keeps the message", async () => {
  const { engine, user } = await launchReview();
  const outcome = later<CommitOutcome>();
  engine.handlers.commit = () => outcome.promise;
  await user.type(commitMessage(), "Fix it");
  await user.click(button("Commit"));
  await user.click(button("Cancel"));
  expect(engine.inputs("cancel_commit")).toEqual([{ workspace: "w1" }]);
  await act(async () => outcome.resolve({ type: "refused", output: "lint failed" }));
  expect(screen.getByText("lint failed")).toBeVisible();
  expect(commitMessage()).toHaveValue("Fix it");
});

test("a folder without Git says so and offers no commit", async () => {
  const engine = new FakeEngine();
  engine.snapshots.watch_review = () => ({ type: "noRepository" });
  await launch(engine);
  expect(await screen.findByText("Not a Git repository")).toBeVisible();
  expect(screen.queryByRole("button", { name: "Commit" })).toBeNull();
});

test("a thread in a folder without Git is reviewed as a whole", async () => {
  const engine = new FakeEngine();
  engine.snapshots.watch_review = ({ scope }) =>
    scope.type === "thread"
      ? changes([changedFile("a.py", { staged: null, kept: "none" })], { inRepository: false })
      : { type: "noRepository" };
  engine.handlers.file_diff = () => textDiff(diff("+a"), { staged: null, kept: "none" });
  const { user } = await launchThread([], {}, engine);
  expect(await screen.findByRole("button", { name: "Keep hunk" })).toBeVisible();
  expect(screen.queryByRole("button", { name: "Stage hunk" })).toBeNull();
  await user.click(button("Scope: Whole thread"));
  expect(await screen.findAllByRole("menuitemradio")).toHaveLength(3);
});

test("one scope is watched at a time, and a branch takes another base", async () => {
  const engine = new FakeEngine();
  engine.snapshots.watch_git = () =>
    repository({ branches: [{ name: "origin/next", remote: true, at: 0, subject: "" }] });
  const { user } = await launchReview(undefined, engine);
  await choose(user, /^Scope/, "Since my last review");
  await waitFor(() => expect(scopes(engine)).toEqual([{ type: "sinceReview" }]));
  await choose(user, /^Scope/, "Branch");
  await choose(user, /^Base/, "origin/next");
  await waitFor(() => expect(scopes(engine)).toEqual([{ type: "branch", base: "origin/next" }]));
});

test("a commit can only be read, and has a way back", async () => {
  const { engine, user } = await launchReview();
  const { openReview } = await import("../src/state/review");
  act(() => openReview({ type: "commit", commit: "abcdef0123" }));
  expect(screen.getByRole("heading", { name: "Commit abcdef0" })).toBeVisible();
  await waitFor(() => expect(lines()).toHaveLength(3));
  expect(screen.queryByRole("button", { name: /^(Revert hunk|Commit)$/ })).toBeNull();
  await user.click(button("Back to current changes"));
  await waitFor(() => expect(scopes(engine)).toEqual([{ type: "uncommitted" }]));
});

test("each changed word is marked, unless the lines have little in common", async () => {
  await launchReview(
    undefined,
    undefined,
    textDiff(diff("-call(one, same, two)", "-alpha beta", "+call(uno, same, dos)", "+gamma delta")),
  );
  expect([...document.querySelectorAll(".file mark")].map((mark) => mark.textContent)).toEqual([
    "one",
    "two",
    "uno",
    "dos",
  ]);
});

test("context is revealed above and below, with the right numbers on both sides", async () => {
  const base = diff(" a", "+b", " c");
  const hunks = base.hunks.map((hunk) => ({ ...hunk, oldStart: 50, newStart: 50 }));
  const { engine, user } = await launchReview(undefined, undefined, textDiff({ ...base, hunks }, {}, 54));
  await user.click(button("Show 20 more lines above"));
  await user.click(button("Show 2 unchanged lines"));
  expect(engine.inputs("diff_lines")).toMatchObject([
    { first: 30, count: 20 },
    { first: 53, count: 2 },
  ]);
  expect(lines().slice(19)).toEqual(["line 49", "a", "b", "c", "line 53", "line 54"]);
  expect(button("Show 29 unchanged lines")).toBeVisible();
  await user.click(button("Split"));
  const numbers = [...document.querySelectorAll<HTMLElement>(".file .code-line")].map((line) => line.dataset.number);
  expect(numbers.slice(-2)).toEqual(["53", "54"]);
});

test("lock files and viewed files start folded, and a viewed file opens when it changes", async () => {
  const files = [changedFile("a.test.ts", { test: true }), changedFile("yarn.lock", { lockFile: true })];
  const { engine, user } = await launchReview(files);
  expect(screen.getByText("test changed")).toBeVisible();
  expect(engine.inputs("file_diff")).toMatchObject([{ file: "id:a.test.ts" }]);
  await user.click(screen.getByRole("checkbox", { name: "Viewed a.test.ts" }));
  expect(engine.inputs("set_viewed")).toMatchObject([{ file: { id: "id:a.test.ts", version: "v1" }, viewed: true }]);
  act(() => engine.push("watch_review", changes([changedFile("a.test.ts", { viewed: true })])));
  expect(lines()).toEqual([]);
  act(() => engine.push("watch_review", changes([changedFile("a.test.ts", { version: "v2" })])));
  expect(button("Diff of a.test.ts")).toHaveAttribute("aria-expanded", "true");
});

test("the tree joins lone folders, and opens a folded file by keyboard", async () => {
  const { user } = await launchReview([changedFile("a/b/one.py"), changedFile("z.lock", { lockFile: true })]);
  const tree = screen.getByRole("tree", { name: "Tree of changed files" });
  expect(
    within(tree)
      .getAllByRole("treeitem")
      .map((row) => row.title),
  ).toEqual(["a/b", "one.py", "z.lock"]);
  tree.focus();
  await user.keyboard("{Home}{ArrowLeft}{ArrowDown}{Enter}");
  expect(button("Diff of z.lock")).toHaveAttribute("aria-expanded", "true");
});

test("images lie side by side, with the rename and the mode", async () => {
  const engine = new FakeEngine();
  const file = changedFile("b.png", {
    change: "renamed",
    renamedFrom: "a.png",
    mode: { from: "executable", to: "plain" },
  });
  engine.snapshots.watch_review = () => changes([file]);
  engine.handlers.file_diff = () => ({
    type: "image",
    old: { url: "data:,1", bytes: 1 },
    new: { url: "data:,2", bytes: 2 },
  });
  await launch(engine);
  expect(await screen.findByRole("img", { name: "After" })).toHaveAttribute("src", "data:,2");
  expect(screen.getByText("Renamed from a.png")).toBeVisible();
  expect(screen.getByText("Changed from an executable to a plain file")).toBeVisible();
});

test("what is staged is committed by its version, with a suggested message", async () => {
  const { engine, user } = await launchReview();
  engine.handlers.suggest_commit_message = () => "Add tax";
  engine.handlers.commit = () => ({ type: "committed", shortHash: "abc1234", output: "" });
  await choose(user, /^Scope/, "Staged");
  await user.click(await screen.findByRole("button", { name: "Suggest a message" }));
  expect(engine.inputs("suggest_commit_message")).toMatchObject([{ files: [] }]);
  await user.click(button("Commit"));
  expect(engine.inputs("commit")).toEqual([
    { workspace: "w1", thread: "t1", message: "Add tax", files: [], staged: "all1", amend: null },
  ]);
});

test("an amend starts from the last message, and ends when another commit is the last", async () => {
  const { engine, user } = await launchReview();
  engine.handlers.commit = () => ({ type: "refused", output: "" });
  await user.click(screen.getByRole("checkbox", { name: "Amend" }));
  await user.click(screen.getByRole("checkbox", { name: "Include a.py" }));
  await user.click(button("Amend commit"));
  expect(engine.inputs("commit")).toMatchObject([{ message: "Start", files: [], amend: "aaaaaaaaaa" }]);
  act(() => engine.push("watch_git", repository({ head: commitRow("bbbb", "Other") })));
  expect(screen.getByRole("checkbox", { name: "Amend" })).not.toBeChecked();
});
