import { fireEvent, screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { SPANS } from "../src/generated/api";
import { button, enabledButton, launchThread, messageBox, patch } from "./support/launch";
import { diff, items, request, row, status } from "./support/views";

const waiting = row("t1", { state: "needsInput" });
const command = (id: string, text: string) =>
  request(id, { type: "command", command: text, description: null, confinement: "unsandboxed" });

test("a card takes no focus, and keys in flight go to the composer", async () => {
  const { engine, user } = await launchThread([]);
  await user.keyboard("and ");
  patch(engine, { status: status(waiting, { request: command("r1", "make") }) });
  await enabledButton("Allow once");
  await user.keyboard("yes {Enter}");
  expect(messageBox()).toHaveFocus();
  expect(engine.inputs("answer_request")).toEqual([]);
});

test("the second click of a double click does not approve the next card", async () => {
  const { engine, user } = await launchThread([], { row: waiting, request: command("r1", "make") });
  await user.click(await enabledButton("Allow once"));
  patch(engine, { status: status(waiting, { request: command("r2", "rm -rf .") }) });
  fireEvent.click(screen.getByText("Allow once"));
  await enabledButton("Allow once");
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer: { type: "allow" } }]);
});

test("an edit shows its diff, and Deny sends the reason", async () => {
  const edit = request("r1", { type: "edit", path: "a.py", created: false, diff: diff("-net - tax", "+net + tax") });
  const { engine, user } = await launchThread([], { row: waiting, request: edit });
  expect(screen.getByRole("region", { name: "Changes to a.py" })).toHaveTextContent("net - taxnet + tax");
  await user.type(screen.getByRole("textbox", { name: "Reason for denying" }), "Wrong file");
  await user.click(await enabledButton("Deny"));
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer: { type: "deny", reason: "Wrong file" } }]);
});

test("a command is shown whole, with its invisible characters and the lack of a sandbox", async () => {
  await launchThread([], { row: waiting, request: command("r1", `ls ${SPANS.home}\u202e\u200b\r\n\nrm x`) });
  const card = screen.getByRole("region", { name: "Run this command?" });
  expect(within(card).getByRole("region", { name: "Command" }).textContent).toBe("ls ‹home›U+202EU+200BU+000D\n\nrm x");
  expect(card).toHaveTextContent("3 lines");
  expect(card).toHaveTextContent("not sandboxed");
});

test("questions can be answered only when each has a choice or some text", async () => {
  const options = ["Red", "Green", "Blue"].map((label) => ({ label, description: `About ${label}` }));
  const questions = [
    { question: "Which colours?", header: null, options, multiple: true },
    { question: "Which name?", header: "Name", options: [], multiple: false },
  ];
  const { engine, user } = await launchThread([], {
    row: waiting,
    request: request("r1", { type: "questions", questions }),
  });
  await enabledButton("Skip");
  await user.click(screen.getByRole("checkbox", { name: "Blue" }));
  await user.click(screen.getByRole("checkbox", { name: "Red" }));
  expect(button("Answer")).toBeDisabled();
  await user.type(screen.getByRole("textbox", { name: "Your own answer: Which name?" }), "Heron");
  await user.click(button("Answer"));
  const choices = [
    { options: [0, 2], text: null },
    { options: [], text: "Heron" },
  ];
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer: { type: "choices", choices } }]);
});

test("an interrupted thread's open request can be answered, and takes the place of Continue", async () => {
  const ended = items({ type: "runEnded", reason: "interrupted", error: null, budget: null, durationMs: 5 });
  await launchThread(ended, { row: row("t1", { state: "interrupted" }), request: command("r1", "make") });
  await enabledButton("Allow once");
  expect(screen.queryByRole("button", { name: "Continue" })).toBeNull();
});
