import { act, screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Comment } from "../src/generated/api";
import { button, field, fill } from "./support/launch";
import { changedFile, changes } from "./support/review";
import { launchReview } from "./support/reviewing";
import { error } from "./support/views";

const comment = (id: string, text: string): Comment => ({ id, file: "id:a.py", path: "a.py", text, quote: ["quoted"] });

test("Shift extends a comment to a range, and typing in it acts on nothing", async () => {
  const { engine, user } = await launchReview();
  await user.click(button("Comment on line 1"));
  await user.keyboard("six{Shift>}");
  await user.click(button("Comment on line 2"));
  await user.keyboard("{/Shift}{Escape}{Control>}{Enter}{/Control}");
  expect(engine.inputs("add_comment")).toMatchObject([
    { file: { id: "id:a.py", version: "v1" }, lines: { side: "new", first: 1, last: 2 }, text: "six" },
  ]);
  expect(engine.inputs("act_on_review")).toEqual([]);
  await waitFor(() => expect(screen.queryByRole("textbox", { name: "Comment" })).toBeNull());
});

test("a comment begun by key survives a refusal and a folded file", async () => {
  const { engine, user } = await launchReview();
  engine.handlers.add_comment = () => Promise.reject(error("stale", "Stale."));
  screen.getByRole("group", { name: "Hunk at line 1" }).focus();
  await user.keyboard("cWhy?");
  await user.click(button("Add comment"));
  expect(await screen.findByText(/The file has changed since you began/)).toBeVisible();
  await user.click(button("Diff of a.py"));
  await user.click(button("Diff of a.py"));
  expect(await field("Comment")).toHaveValue("Why?");
  expect(await field("First line")).toHaveValue("2");
});

test("comments lie where the engine puts them, can be changed, and go as one message", async () => {
  const { engine, user } = await launchReview();
  engine.handlers.place_comments = () => [
    { comment: "c1", lines: { side: "old", first: 2, last: 2 } },
    { comment: "c2", lines: null },
  ];
  const comments = [comment("c1", "Was right"), comment("c2", "Gone")];
  act(() => engine.push("watch_review", changes([changedFile("a.py")], { comments })));
  const placed = (await screen.findByText("Was right")).closest(".line-notes");
  expect(placed?.previousElementSibling).toHaveTextContent("total = net - tax");
  expect(screen.getByText("Gone").parentElement).toHaveTextContent("Its lines have changedquoted");

  const [editGone] = screen.getAllByRole("button", { name: "Edit comment" });
  if (editGone) await user.click(editGone);
  await fill(user, "Comment", "Still true");
  await user.click(button("Save"));
  expect(engine.inputs("edit_comment")).toEqual([{ thread: "t1", comment: "c2", text: "Still true" }]);

  await fill(user, "Note to go with the comments", "Please");
  await user.click(button("Send 2 comments"));
  expect(engine.inputs("send_comments")).toEqual([{ thread: "t1", text: "Please" }]);
});
