import { screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import { SPANS } from "../src/generated/api";
import { mergeEdits, restoreEdited } from "../src/text/edits";
import { spellOut } from "../src/text/spans";
import { FakeEngine } from "./support/FakeEngine";
import { button, field, fill, launch } from "./support/launch";
import { error } from "./support/views";

const entry = (name: string, isFolder = false) => ({ name, isFolder, ignored: false });
const row = (name: string | RegExp) => screen.findByRole("treeitem", { name });

async function launchFile() {
  const engine = new FakeEngine();
  engine.handlers.list_folder = ({ path }) => ({
    entries: path === "." ? [entry("src", true), entry("logo.png"), entry("notes.md")] : [entry("a.py")],
    omitted: 0,
  });
  engine.handlers.read_file = () => ({ lines: ["one", "two"], omittedLines: 0, version: "v1" });
  engine.handlers.read_image = () => ({ url: "data:,1", bytes: 1 });
  const { user } = await launch(engine);
  await user.click(screen.getByRole("tab", { name: "Files" }));
  await user.click(await row("notes.md"));
  await screen.findByText("two");
  return { engine, user };
}

test("a folder is read when it is opened, and a file opens in the editor at the marked line", async () => {
  const { engine, user } = await launchFile();
  expect(engine.inputs("list_folder")).not.toContainEqual({ workspace: "w1", path: "src" });
  await user.click(await row("src"));
  await user.click(await row("a.py"));
  await user.click(await screen.findByRole("button", { name: "Mark line 2" }));
  await user.click(button("Open in editor at line 2"));
  expect(engine.inputs("open_in_editor")).toEqual([{ file: { workspace: "w1", path: "src/a.py" }, line: 2 }]);
  await user.click(await row("logo.png"));
  expect(await screen.findByRole("img", { name: "logo.png" })).toBeVisible();
});

test("an unsaved edit survives another file, another tab and a change on disk", async () => {
  const { engine, user } = await launchFile();
  await user.click(button("Edit"));
  await fill(user, "Text of notes.md", "mine");
  await user.click(await row("logo.png"));
  await user.click(screen.getByRole("tab", { name: "Review" }));
  await user.click(screen.getByRole("tab", { name: "Files" }));
  await user.click(await row(/^notes.md/));
  expect(await field("Text of notes.md")).toHaveValue("mine");

  engine.handlers.read_file = () => ({ lines: ["theirs"], omittedLines: 0, version: "v5" });
  engine.handlers.save_file = ({ version }) => (version === "v5" ? "v6" : Promise.reject(error("stale", "Stale.")));
  await user.click(button("Save"));
  await user.click(await screen.findByRole("button", { name: "Merge both" }));
  expect(screen.getByText(/overlap/)).toBeVisible();
  expect(await field("Text of notes.md")).toHaveValue("mine");
  await user.click(button("Save over it"));
  expect(engine.inputs("save_file")).toMatchObject([{ version: "v1" }, { version: "v5", text: "mine" }]);
  await waitFor(() => expect(button("Edit")).toBeVisible());
});

test("a discarded edit can be had back", async () => {
  const { user } = await launchFile();
  await user.click(button("Edit"));
  await fill(user, "Text of notes.md", "mine");
  await user.click(button("Discard"));
  await user.click(button("Undo"));
  expect(await field("Text of notes.md")).toHaveValue("mine");
});

test("edits that lie apart are merged", () => {
  const text = (first: string, last: string) => [first, ..."bcdefgh", last].join("\n");
  expect(mergeEdits(text("a", "z"), text("mine", "z"), text("a", "theirs"))).toBe(text("mine", "theirs"));
});

test("words that only look like a span stay words", () => {
  const original = `key = ${SPANS.secret}\nsays ‹secret›`;
  expect(restoreEdited(original, `${spellOut(original)}\n‹home›`)).toBe(`${original}\n‹home›`);
});
