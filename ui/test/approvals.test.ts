import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { type Request, type RequestBody, SPANS } from "../src/generated/api";
import { button, enabledButton, field, fill, launchThread, messageBox, patch } from "./support/launch";
import { diff, error, request, row, status } from "./support/views";

const waiting = row("t1", { state: "needsInput" });
const COMMAND = { type: "command", command: "npm test", description: null, confinement: "sandboxed" } as const;
const card = (name: string) => screen.getByRole("region", { name });

function asking(body: RequestBody, more: Partial<Request> = {}) {
  return launchThread([], { row: waiting, request: request("r1", body, more) });
}

test("Always allow shows its rules, and saves them with the scope and limits chosen", async () => {
  const { engine, user } = await asking(COMMAND, { rules: ["Bash(npm test:*)", "Bash(tee\u200b)"] });
  await user.click(await enabledButton("Always allow"));
  const popover = await screen.findByRole("dialog", { name: "Always allow" });
  const rules = within(popover).getAllByRole("listitem");
  expect(rules.map((rule) => rule.textContent)).toEqual(["Bash(npm test:*)", "Bash(teeU+200B)"]);
  await user.click(button("This project"));
  await user.click(button("1 hour"));
  await fill(user, "Uses", "0");
  await user.keyboard("{Enter}");
  expect(button("Allow and save")).toBeDisabled();
  expect(engine.inputs("answer_request")).toEqual([]);

  const reads = engine.inputs("access").length;
  await fill(user, "Uses", "5");
  await user.click(button("Allow and save"));
  const answer = { type: "remember", scope: "project", minutes: 60, uses: 5, registries: false };
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer }]);
  await waitFor(() => expect(engine.inputs("access").length).toBeGreaterThan(reads));
  expect(messageBox()).toHaveFocus();
});

test("keys that open Always allow save nothing, Esc stops nothing, and it goes with its request", async () => {
  const { engine, user } = await asking(COMMAND, { rules: ["Bash(npm test:*)"] });
  (await enabledButton("Always allow")).focus();
  await user.keyboard("{Enter}");
  await waitFor(() => expect(screen.getByRole("dialog")).toHaveFocus());
  await user.keyboard("{Enter} {Escape}");
  await waitFor(() => expect(button("Always allow")).toHaveFocus());
  await user.click(button("Always allow"));
  await screen.findByRole("dialog");
  patch(engine, { status: status(waiting, { request: request("r2", COMMAND) }) });
  expect(screen.queryByRole("dialog")).toBeNull();
  expect(screen.queryByRole("button", { name: "Always allow" })).toBeNull();
  expect([...engine.inputs("answer_request"), ...engine.inputs("stop_thread")]).toEqual([]);
});

test("a rule that cannot be saved leaves the card open, with the reason", async () => {
  const { engine, user } = await asking(COMMAND, { rules: ["Bash(npm test:*)"] });
  engine.handlers.answer_request = () => Promise.reject(error("forbidden", "Rules are locked."));
  await user.click(await enabledButton("Always allow"));
  await user.click(await screen.findByRole("button", { name: "Allow and save" }));
  await screen.findByText("Rules are locked.");
  await enabledButton("Allow once");
});

test("a connection names its host and command, and the registries are one click", async () => {
  const registries = ["registry.test", "*.crates.test"];
  const body = { type: "network", host: "registry.test", port: 443, command: "npm ci", registries } as const;
  const { engine, user } = await asking(body, { reason: { type: "newHost" } });
  expect(card("Connect to this host?")).toHaveTextContent(/registry\.test:443.*npm ci.*has not been allowed/);
  expect(screen.queryByText("*.crates.test")).toBeNull();
  await user.click(button("Package registries"));
  expect(screen.getByText("*.crates.test")).toBeVisible();
  await user.click(await enabledButton("Allow package registries"));
  expect(engine.inputs("answer_request")).toEqual([
    { request: "r1", answer: { type: "remember", scope: "project", minutes: null, uses: null, registries: true } },
  ]);
});

test("a read shows its path and the rule that asks", async () => {
  await asking({ type: "read", path: `${SPANS.home}/notes` }, { reason: { type: "rule", rule: "Read(~/**)" } });
  expect(card("Read this file or folder?")).toHaveTextContent("‹home›/notesThe rule Read(~/**) asks first.");
});

test("a destructive Git command says what is lost, what is not and what is unknown", async () => {
  await asking(COMMAND, {
    reason: {
      type: "destructiveGit",
      losses: [
        { kind: "changes", items: ["a.py", "b.py"], more: 3 },
        { kind: "stashes", items: [], more: 0 },
        { kind: "remoteHistory", items: null, more: 0 },
      ],
    },
  });
  expect(card("What would be lost")).toHaveTextContent(
    /Uncommitted changes 5a\.pyb\.pyand 3 moreStashes None right now.*remote Treadle could not work out which/,
  );
});

test("leaving the sandbox looks serious, and allowing it is not the obvious button", async () => {
  await asking({ ...COMMAND, confinement: "unsandboxed" }, { reason: { type: "leavesSandbox" } });
  expect(card("Run this command outside the sandbox?")).toHaveAttribute("data-serious", "true");
  expect(button("Allow once")).toHaveAttribute("data-look", "plain");
});

test("a countdown runs, and goes once it has passed", async () => {
  const { engine } = await asking(COMMAND, { expiresAt: Date.now() + 3_000_000 });
  expect(screen.getByRole("timer")).toHaveTextContent(/Times out in (49|50) min/);
  patch(engine, { status: status(waiting, { request: request("r2", COMMAND, { expiresAt: Date.now() + 900 }) }) });
  await waitFor(() => expect(screen.queryByRole("timer")).toBeNull());
});

test("an edit can be amended before it is allowed", async () => {
  const body = { type: "edit", path: "a.py", created: false, diff: diff("-a", "+b") } as const;
  const { engine, user } = await asking(body, { rules: ["Edit(a.py)"] });
  engine.handlers.proposed_text = () => `b\n${SPANS.secret}`;
  await user.click(button("Amend"));
  expect(await field("Amended text of a.py")).toHaveFocus();
  await user.keyboard("my ");
  expect(screen.queryByRole("button", { name: "Always allow" })).toBeNull();
  await user.click(await enabledButton("Allow amended"));
  const answer = { type: "amend", text: `my b\n${SPANS.secret}` };
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer }]);
});

test("a proposed check shows its command, and that it will run by itself", async () => {
  const { engine, user } = await asking({ type: "check", name: "tests", command: "npm test" });
  expect(card("Save this check?")).toHaveTextContent(/testsnpm testTreadle will run it by itself/);
  await user.click(await enabledButton("Save check"));
  expect(engine.inputs("answer_request")).toEqual([{ request: "r1", answer: { type: "allow" } }]);
});
