import { screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { WorktreeBases } from "../src/generated/api";
import { agent, launchAgents } from "./support/board";
import { FakeEngine } from "./support/FakeEngine";
import { button, choose, enabledButton, field, fill } from "./support/launch";
import { changedFile, changes, textDiff } from "./support/review";
import { diff, error } from "./support/views";

async function openForm(bases: Partial<WorktreeBases> = {}) {
  const engine = new FakeEngine();
  engine.handlers.worktree_bases = () => ({ branches: ["dev", "main"], current: "main", changedFiles: 2, ...bases });
  engine.handlers.start_agents = ({ tasks }) => ({ threads: tasks, failures: [] });
  const app = await launchAgents({}, engine);
  await app.user.click(button("Start agents"));
  await field("Tasks");
  return app;
}

test("each line starts an agent in a worktree from the branch that is shown", async () => {
  const { engine, user } = await openForm();
  await fill(user, "Tasks", "One\n\n  Two \nThree\n");
  await screen.findByRole("button", { name: "Base branch: main" });
  await user.click(screen.getByRole("checkbox", { name: "Include 2 uncommitted files" }));
  await user.click(await enabledButton("Start 3 agents"));
  await screen.findByText("Started 3 agents");
  expect(screen.queryByRole("dialog")).toBeNull();
  expect(engine.inputs("start_agents")).toEqual([
    {
      project: "p1",
      tasks: ["One", "Two", "Three"],
      models: ["anthropic/claude"],
      effort: null,
      mode: "ask",
      confirmed: false,
      worktree: { name: null, base: "main", withChanges: true },
    },
  ]);
});

test("another base takes no uncommitted changes, and Full mode needs its confirmation each time", async () => {
  const { engine, user } = await openForm();
  await fill(user, "Tasks", "One");
  await user.click(await screen.findByRole("checkbox"));
  await choose(user, "Base branch: main", "dev");
  await choose(user, "Mode: Ask", /^Full/);
  await screen.findByRole("dialog", { name: "Switch to Full mode?" });
  await user.keyboard("{Escape}");
  await choose(user, "Mode: Ask", /^Full/);
  await user.click(await screen.findByRole("button", { name: "Use Full mode" }));
  await user.click(await enabledButton("Start 1 agent"));
  expect(engine.inputs("start_agents")).toMatchObject([
    { mode: "full", confirmed: true, worktree: { base: "dev", withChanges: false } },
  ]);
  await user.click(await screen.findByRole("button", { name: "Start agents" }));
  await screen.findByRole("button", { name: "Mode: Ask" });
});

test("the tasks outlast closing and an error, and after a partial failure those that failed are left", async () => {
  const { engine, user } = await openForm();
  await fill(user, "Tasks", "One\nTwo");
  await user.keyboard("{Escape}");
  await user.click(button("Start agents"));
  engine.handlers.start_agents = () => Promise.reject(error("missingKey", "There is no key."));
  await user.click(await enabledButton("Start 2 agents"));
  await screen.findByText("There is no key.");
  expect(await field("Tasks")).toHaveValue("One\nTwo");

  const failures = [{ task: 1, model: "anthropic/claude", error: error("git", "The disk is full.") }];
  engine.handlers.start_agents = () => ({ threads: ["a"], failures });
  await user.click(button("Start 2 agents"));
  expect(await screen.findByRole("region", { name: "Not started" })).toHaveTextContent(/Two.*The disk is full\./);
  expect(await field("Tasks")).toHaveValue("Two");
});

test("outside Git the agents share the checkout, and no more than the limit start", async () => {
  const { engine, user } = await openForm({ branches: [], current: null });
  await screen.findByText(/can overwrite each other's edits/);
  await fill(user, "Tasks", "Task\n".repeat(33));
  await screen.findByText("Up to 32 agents can start at once.");
  expect(button("Start 33 agents")).toBeDisabled();
  await fill(user, "Tasks", "Task");
  await user.keyboard("{Control>}{Enter}{/Control}");
  expect(engine.inputs("start_agents")).toMatchObject([{ worktree: null }]);
});

test("one task goes whole to each model", async () => {
  const { engine, user } = await openForm();
  await user.click(button("One task on several models"));
  await fill(user, "Task", "Fix it\nwith a test");
  await fill(user, "Model 2", "qwen3");
  await screen.findByText("Write each model as provider/model.");
  await fill(user, "Model 2", "ollama/qwen3");
  await user.click(await enabledButton("Start 2 agents"));
  expect(engine.inputs("start_agents")).toMatchObject([
    { tasks: ["Fix it\nwith a test"], models: ["anthropic/claude", "ollama/qwen3"] },
  ]);
});

test("attempts are compared against their target, and one is kept", async () => {
  const engine = new FakeEngine();
  engine.snapshots.watch_review = () => changes([changedFile("a.txt")]);
  engine.handlers.file_diff = ({ review }) => textDiff(diff(`+by ${review.place.thread}`));
  const attempt = (id: string) => agent(id, { contest: "c", model: `p/${id}`, checks: "failed" }, { title: "Fix it" });
  const { user } = await launchAgents({ agents: [attempt("b"), attempt("a"), agent("other")] }, engine);
  await user.click(button("Compare attempts at Fix it"));
  await screen.findByText("by b");
  expect(screen.getByRole("article", { name: "Attempt by p/a" })).toHaveTextContent(/Failed.*\+24.*\$0\.30.*by a/);
  expect(engine.watching("watch_review")).toEqual(
    ["a", "b"].map((id) => ({ place: { workspace: `w-${id}`, thread: id }, scope: { type: "branch", base: "main" } })),
  );
  expect(engine.inputs("set_in_view").at(-1)).toEqual({ thread: null, inbox: false });

  await user.click(button("Keep this one: p/b"));
  expect(await screen.findByRole("dialog")).toHaveTextContent(/archived.*can be restored/);
  await user.click(button("Keep and archive the rest"));
  await screen.findByRole("table");
  expect(engine.inputs("keep_attempt")).toEqual([{ thread: "b" }]);
  await waitFor(() => expect(engine.watching("watch_review")).toEqual([]));
});
