import { act, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { ChangedFile, CommitOutcome, FileDiff } from "../src/generated/api";
import { FakeEngine, later } from "./support/FakeEngine";
import { button, launch } from "./support/launch";
import { changed, diff } from "./support/views";

const changes = (...files: ChangedFile[]) => ({ type: "changes" as const, branch: "main", files, omittedFiles: 0 });
const commitMessage = () => screen.getByRole("textbox", { name: "Commit message" });
const lines = () => [...document.querySelectorAll(".file .code-line")].map((line) => line.textContent);

async function launchReview(...files: ChangedFile[]) {
  const engine = new FakeEngine();
  engine.snapshots.watch_review = () => changes(...files);
  engine.handlers.file_diff = () => ({ type: "text", diff: diff(" keep", "-total = net - tax", "+total = net + tax") });
  const app = await launch(engine);
  await waitFor(() => expect(lines()).not.toEqual([]));
  return app;
}

test("each line's text is in one piece, unified and split", async () => {
  const { engine, user } = await launchReview(changed("price.py"));
  expect(screen.getByRole("tab", { name: "Review 1" })).toBeVisible();
  expect(lines()).toEqual(["keep", "total = net - tax", "total = net + tax"]);
  await user.click(button("Split"));
  expect(lines()).toEqual(["keep", "keep", "total = net - tax", "total = net + tax"]);
  expect(engine.inputs("save_preferences").at(-1)).toMatchObject({ splitDiffs: true });
});

test("a changed file keeps its old diff on screen until the new one arrives", async () => {
  const { engine } = await launchReview(changed("a.py"));
  const next = later<FileDiff>();
  engine.handlers.file_diff = () => next.promise;
  act(() => engine.push("watch_review", changes(changed("a.py", "v2"))));
  expect(lines()).toHaveLength(3);
  next.resolve({ type: "text", diff: diff("+fresh") });
  await waitFor(() => expect(lines()).toEqual(["fresh"]));
});

test("of two thousand files, only those in view are asked for", async () => {
  const { engine } = await launchReview(...Array.from({ length: 2000 }, (_, index) => changed(`${index}.py`)));
  expect(engine.inputs("file_diff").length).toBeLessThan(40);
});

test("a commit takes the ticked files as they were seen, and its hash outlasts the list", async () => {
  const { engine, user } = await launchReview(changed("a.py", "v7"), changed("b.py"));
  engine.handlers.commit = () => ({ type: "committed", shortHash: "abc1234", output: "" });
  await user.click(button("Commit"));
  expect(screen.getByRole("alert")).toHaveTextContent("Write a commit message first.");
  await user.click(screen.getByRole("checkbox", { name: "Include b.py" }));
  await user.type(commitMessage(), "Fix the jk sign");
  await user.click(button("Commit"));
  expect(engine.inputs("commit")).toEqual([
    { workspace: "w1", message: "Fix the jk sign", files: [{ id: "id:a.py", version: "v7" }] },
  ]);
  expect(commitMessage()).toHaveValue("");
  act(() => engine.push("watch_review", changes()));
  expect(screen.getByText("abc1234")).toBeVisible();
});

test("a slow commit can be cancelled, and a refusal shows the hook's output and keeps the message", async () => {
  const { engine, user } = await launchReview(changed("a.py"));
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
