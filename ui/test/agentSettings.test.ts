import { screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { AgentSettings, WorktreeUse } from "../src/generated/api";
import { FakeEngine } from "./support/FakeEngine";
import { button, field, fill, launch, openSettings } from "./support/launch";
import { error, PROJECT, row } from "./support/views";

function onDisk(thread: string | null, more: Partial<WorktreeUse> = {}): WorktreeUse {
  const names = { title: `Title of ${thread}`, branch: `treadle/${thread}` };
  return { project: PROJECT.id, thread, ...names, bytes: 1024 ** 2, archived: false, kept: null, ...more };
}

async function openAgentSettings(more: Partial<AgentSettings> = {}, worktrees: WorktreeUse[] = []) {
  const engine = new FakeEngine();
  const settings = { maxRuns: 16, setup: null, setupInFile: false, profiles: [], ...more };
  const threads = [row("a"), row("busy", { state: "working" })];
  engine.handlers.agent_settings = () => ({ ...settings });
  engine.handlers.list_worktrees = () => worktrees;
  engine.snapshots.watch_overview = () => ({ projects: [PROJECT], threads, partial: false, launch: null });
  const app = await launch(engine);
  await openSettings(app.user, "Agents");
  await field("Runs at once");
  return { ...app, settings };
}

test("the limit on runs takes only a whole number in its range", async () => {
  const { engine, user, settings } = await openAgentSettings();
  for (const typed of ["0", "257", "1.5", "1e2", " "]) {
    await fill(user, "Runs at once", typed);
    await user.keyboard("{Enter}");
    expect(screen.getByRole("alert")).toHaveTextContent("Enter a whole number from 1 to 256.");
  }
  settings.maxRuns = 256;
  await fill(user, "Runs at once", "256");
  await user.click(button("Save Runs at once"));
  await screen.findByText("Saved.");
  expect(await field("Runs at once")).toHaveValue("256");
  expect(engine.inputs("set_max_runs")).toEqual([{ limit: 256 }]);
});

test("notifications can be turned off", async () => {
  const { engine, user } = await openAgentSettings();
  await user.click(screen.getByRole("switch", { name: "Desktop notifications" }));
  expect(engine.inputs("save_preferences").at(-1)).toMatchObject({ notificationsOff: true });
});

test("a setup command that is refused stays in its field", async () => {
  const { engine, user } = await openAgentSettings();
  engine.handlers.set_worktree_setup = () => Promise.reject(error("storage", "The disk is full."));
  await user.type(await field("Worktree setup command"), " npm ci {Enter}");
  await screen.findByText("The disk is full.");
  expect(engine.inputs("set_worktree_setup")).toEqual([{ project: "p1", command: "npm ci" }]);
  expect(await field("Worktree setup command")).toHaveValue(" npm ci ");
});

test("a settings file's setup command is read-only, and a broken profile says why", async () => {
  const broken = { name: "reviewer", description: "", file: ".claude/agents/reviewer.md", problem: "No such model." };
  const { engine, user } = await openAgentSettings({ setup: "make", setupInFile: true, profiles: [broken] });
  await user.type(await field("Worktree setup command"), "x{Enter}");
  expect(await field("Worktree setup command")).toHaveValue("make");
  expect(engine.inputs("set_worktree_setup")).toEqual([]);
  expect(screen.getByRole("list", { name: "Subagent profiles" })).toHaveTextContent("Cannot be used: No such model.");
});

test("worktrees show their disk use, and are measured again after one is archived", async () => {
  const rest = [onDisk("busy"), onDisk("old", { archived: true, kept: "It has a nested clone." }), onDisk(null)];
  const { engine, user } = await openAgentSettings({}, [onDisk("a"), ...rest]);
  await screen.findByText("4 worktrees · 4 MB");
  expect(screen.getByText("Archived, but kept on disk: It has a nested clone.")).toBeVisible();
  expect(button("Archive Title of busy")).toBeDisabled();

  engine.handlers.list_worktrees = () => rest;
  await user.click(button("Archive Title of a"));
  await screen.findByText("3 worktrees · 3 MB");
  await user.click(button("Restore Title of old"));
  const expected = [
    { thread: "a", archived: true },
    { thread: "old", archived: false },
  ];
  await waitFor(() => expect(engine.inputs("archive_thread")).toEqual(expected));
});
