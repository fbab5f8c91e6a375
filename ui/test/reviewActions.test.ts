import { act, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { button, choose } from "./support/launch";
import { changedFile, changes, textDiff } from "./support/review";
import { launchReview, pick, SIGN_FIX } from "./support/reviewing";
import { error } from "./support/views";

const place = { workspace: "w1", thread: "t1" };
const HUNK = { type: "hunk", file: "id:a.py", hunk: "h1", ignoreWhitespace: false };

test("a double click reverts one hunk, and the toast undoes it", async () => {
  const { engine, user } = await launchReview();
  engine.handlers.act_on_review = () => "c9";
  await user.dblClick(button("Revert hunk"));
  expect(engine.inputs("act_on_review")).toEqual([
    { review: { place, scope: { type: "uncommitted" } }, action: "revert", target: HUNK },
  ]);
  await user.click(await screen.findByRole("button", { name: "Undo" }));
  const request = { place, target: { type: "undo", checkpoint: "c9" }, files: true, conversation: false };
  expect(engine.inputs("rewind")).toEqual([{ request, version: null, keep: [], overwrite: [] }]);
});

test("a revert's toast takes the place of the last one, and of no other", async () => {
  const { engine, user } = await launchReview();
  engine.handlers.act_on_review = () => Promise.reject(error("stale", "Stale."));
  await user.click(button("Stage hunk"));
  engine.handlers.act_on_review = () => "c1";
  await user.click(button("Revert hunk"));
  await screen.findByText("Reverted a hunk of a.py");
  engine.handlers.act_on_review = () => "c2";
  await pick(user, "Actions for a.py", /^Revert file/);
  await screen.findByText("Reverted a.py");
  expect(screen.getByText("That changed while you were looking, so nothing was done.")).toBeVisible();
  await user.click(button("Undo"));
  expect(engine.inputs("rewind")).toMatchObject([{ request: { target: { checkpoint: "c2" } } }]);
});

test("keys act on the hunk with the focus, and with Shift on its file", async () => {
  const { engine, user } = await launchReview();
  screen.getByRole("region", { name: "Changed files" }).focus();
  await user.keyboard("xksy{Shift>}X{/Shift}e");
  expect(engine.inputs("act_on_review")).toMatchObject([
    { action: "stage", target: HUNK },
    { action: "revert", target: { type: "file", file: "id:a.py", version: "v1" } },
  ]);
  expect(engine.inputs("open_in_editor")).toEqual([{ file: { workspace: "w1", path: "a.py" }, line: 2 }]);
});

test("a hunk is named as it was compared", async () => {
  const { engine, user } = await launchReview();
  await choose(user, "Review actions", "Ignore whitespace");
  await waitFor(() => expect(engine.inputs("file_diff").at(-1)).toMatchObject({ ignoreWhitespace: true }));
  await user.click(button("Stage hunk"));
  expect(engine.inputs("act_on_review")).toMatchObject([{ target: { ignoreWhitespace: true } }]);
});

test("reverting everything asks first, and covers only what was there when it asked", async () => {
  const { engine, user } = await launchReview();
  engine.handlers.act_on_review = () => Promise.reject(error("stale", "Stale."));
  await pick(user, "Review actions", "Revert everything");
  await screen.findByRole("dialog", { name: "Revert everything?" });
  expect(engine.inputs("act_on_review")).toEqual([]);
  act(() => engine.push("watch_review", changes([changedFile("a.py"), changedFile("b.py")], { version: "all2" })));
  await user.click(button("Revert everything"));
  expect(engine.inputs("act_on_review")).toMatchObject([{ target: { type: "all", version: "all1" } }]);
  expect(await screen.findByText("That changed while you were looking, so nothing was done.")).toBeVisible();
});

test("a staged file offers to be unstaged", async () => {
  const { engine, user } = await launchReview([changedFile("a.py", { staged: "all" })]);
  await pick(user, "Actions for a.py", /^Unstage file/);
  expect(engine.inputs("act_on_review")).toMatchObject([{ action: "unstage", target: { type: "file" } }]);
});

test("a hunk leads to the step that made it", async () => {
  const steps = [{ checkpoint: "c1", item: "2-0", prompt: { item: "1-0", text: "Fix the sign" } }];
  const { user } = await launchReview(undefined, undefined, textDiff(SIGN_FIX, { steps }));
  expect(screen.getByRole("link", { name: "“Fix the sign”" })).toBeVisible();
  await user.click(screen.getByRole("link", { name: "Step" }));
  await waitFor(() => expect(document.querySelector("[data-found]")).toHaveTextContent("Second"));
});
