import { act, fireEvent, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Trust, TrustItem } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, enabledButton, launch, launchThread, openSettings } from "./support/launch";
import { error, PROJECT, row } from "./support/views";

const file = ".treadle/settings.json";
const RULE: TrustItem = { kind: "rule", text: "Bash(make:*)", file, scripts: [], isNew: true };
const HOOK: TrustItem = { kind: "hook", text: "./guard.sh\u202e", file, scripts: ["guard.sh"], isNew: true };
const UNTRUSTED: Trust = { state: "untrusted", items: [RULE, HOOK], version: "v1" };
const CHANGED: Trust = { state: "changed", items: [{ ...RULE, isNew: false }, HOOK], version: "v2" };

const findReview = () => screen.findByRole("button", { name: "Review settings" });
const queryReview = () => screen.queryByRole("button", { name: "Review settings" });

async function reviewing(trust: Trust) {
  const app = await launch(new FakeEngine().withAccess({ trust }));
  await app.user.click(await findReview());
  await screen.findByRole("list", { name: "Hooks" });
  await enabledButton("Trust this project");
  return app;
}

test("every item is shown before the project is trusted, and then the notice goes", async () => {
  const { engine, user } = await reviewing(UNTRUSTED);
  expect(screen.getByRole("list", { name: "Permission rules" })).toHaveTextContent(`Bash(make:*)In ${file}`);
  expect(screen.getByRole("list", { name: "Hooks" })).toHaveTextContent(/guard\.shU\+202E.*covers guard\.sh/);
  expect(screen.getAllByText("They run outside the sandbox, with your rights")).toHaveLength(1);
  engine.withAccess({ trust: { ...UNTRUSTED, state: "trusted" } });
  await user.click(button("Trust this project"));
  expect(engine.inputs("trust_project")).toEqual([{ project: "p1", version: "v1" }]);
  await waitFor(() => expect(screen.queryByRole("dialog")).toBeNull());
  expect(queryReview()).toBeNull();
});

test("what changes while the dialog is open is not trusted unseen", async () => {
  const { engine, user } = await reviewing(UNTRUSTED);
  engine.withAccess({ trust: CHANGED });
  await act(async () => fireEvent.focus(window));
  await screen.findByText(/have changed since you trusted/);
  engine.handlers.trust_project = () => Promise.reject(error("stale", "It changed."));
  await user.click(button("Trust this project"));
  await screen.findByText("The project's files changed while you were reading.");
  expect(within(await screen.findByRole("list", { name: "Hooks" })).getByText("New or changed")).toBeVisible();
  expect(screen.getAllByText("New or changed")).toHaveLength(1);
  await user.click(await enabledButton("Trust this project"));
  expect(engine.inputs("trust_project")).toMatchObject([{ version: "v1" }, { version: "v2" }]);
});

test("Not now trusts nothing, and a hidden notice returns with the next change", async () => {
  const { engine, user } = await reviewing(UNTRUSTED);
  await user.click(button("Not now"));
  await user.click(await screen.findByRole("button", { name: "Hide this notice" }));
  expect(queryReview()).toBeNull();
  engine.withAccess({ trust: CHANGED });
  fireEvent.focus(window);
  await findReview();
  expect(engine.inputs("trust_project")).toEqual([]);
});

test("the settings are read again when a run starts and ends, and an invalid file is named", async () => {
  const { engine } = await launchThread([]);
  const become = (state: "working" | "done") =>
    act(() =>
      engine.push("watch_overview", {
        projects: [PROJECT],
        threads: [row("t1", { state })],
        partial: false,
        launch: null,
      }),
    );
  await screen.findByRole("button", { name: "Protection: Sandboxed" });
  expect(queryReview()).toBeNull();
  engine.withAccess({ trust: UNTRUSTED });
  become("working");
  await findReview();
  engine.handlers.access = () => Promise.reject(error("settings", `${file}:3: expected a comma`));
  become("done");
  expect(await screen.findByRole("alert")).toHaveTextContent(`${file}:3`);
  expect(button("Protection: Unknown")).toBeVisible();
  engine.withAccess({});
  fireEvent.click(button("Check again"));
  await waitFor(() => expect(screen.queryByRole("alert")).toBeNull());
});

test("a project with nothing to trust has no notice and no dialog", async () => {
  const { user } = await launch();
  await screen.findByRole("button", { name: "Protection: Sandboxed" });
  expect(screen.queryByRole("dialog")).toBeNull();
  await openSettings(user, "Permissions");
  await screen.findByRole("heading", { name: "Nothing to trust" });
  expect(screen.queryByRole("button", { name: "Review settings", hidden: true })).toBeNull();
});

test("each project has its own trust", async () => {
  const engine = new FakeEngine();
  const projects = [PROJECT, { ...PROJECT, id: "p2", name: "billing" }];
  engine.snapshots.watch_overview = () => ({ projects, threads: [], partial: false, launch: null });
  const { user } = await launch(engine);
  await screen.findByRole("button", { name: "Protection: Sandboxed" });
  engine.withAccess({ trust: UNTRUSTED });
  await user.click(button("New thread in billing"));
  await findReview();
  expect(engine.inputs("access").at(-1)).toEqual({ project: "p2" });
});

test("Settings shows what is trusted, and withdraws it", async () => {
  const { engine, user } = await launch(new FakeEngine().withAccess({ trust: { ...UNTRUSTED, state: "trusted" } }));
  await openSettings(user, "Permissions");
  await user.click(await findReview());
  await screen.findByRole("dialog", { name: "What you trust in storefront" });
  expect(screen.queryByRole("button", { name: "Trust this project" })).toBeNull();
  await user.keyboard("{Escape}");
  await user.click(await screen.findByRole("button", { name: "Withdraw trust" }));
  expect(engine.inputs("trust_project")).toEqual([{ project: "p1", version: null }]);
});
