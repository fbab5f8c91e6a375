import { act, screen } from "@testing-library/react";
import type { Agent, Board, Merge, MergePreview, ThreadRow, WorktreeStatus } from "../../src/generated/api";
import { FakeEngine, PREFERENCES } from "./FakeEngine";
import { launch } from "./launch";
import { PROJECT, row } from "./views";

const TALLY = { files: 2, added: 24, removed: 6 };

export function standing(more: Partial<WorktreeStatus> = {}): WorktreeStatus {
  const clear = { behind: 0, conflicts: [], error: null, merge: null };
  return { branch: "treadle/task", target: "main", changes: TALLY, ...clear, ...more };
}

/** One that has finished with work to merge, unless it is told otherwise. */
export function agent(id: string, more: Partial<Agent> = {}, ofRow: Partial<ThreadRow> = {}): Agent {
  return {
    row: row(id, { workspace: `w-${id}`, branch: `treadle/${id}`, runStartedAt: 0, updatedAt: 0, ...ofRow }),
    model: "anthropic/claude",
    ended: "completed",
    plan: null,
    changes: TALLY,
    checks: null,
    worktree: standing(),
    costMicros: 300_000,
    contest: null,
    ...more,
  };
}

export function merge(thread: string, more: Partial<Merge> = {}): Merge {
  const none = { error: null, log: null, commit: null };
  return { id: `m-${thread}`, thread, title: `Title of ${thread}`, state: "waiting", ...none, ...more };
}

export function mergePreview(more: Partial<MergePreview> = {}): MergePreview {
  return {
    target: "main",
    changes: TALLY,
    files: [{ path: "src/login.ts", change: "modified" }],
    commits: 3,
    conflicts: [],
    checks: ["test"],
    version: "v1",
    ...more,
  };
}

const board = (parts: Partial<Board>): Board => ({ agents: [], inbox: [], queues: [], ...parts });

/** Starts the app as it was left, on the Agents view. */
export async function launchAgents(parts: Partial<Board>, engine = new FakeEngine()) {
  const threads = (parts.agents ?? []).map((listed) => listed.row).filter(({ hidden }) => !hidden);
  engine.handlers.load_preferences = () => ({ ...PREFERENCES, agentsOpen: true });
  engine.snapshots.watch_overview = () => ({ projects: [PROJECT], threads, partial: false, launch: null });
  engine.snapshots.watch_agents = () => board(parts);
  const app = await launch(engine);
  await screen.findByRole("heading", { name: /^(Needs you|No agents yet)$/ });
  return app;
}

/** Nothing in an update is the same object as in the last, as with the real transport. */
export function pushBoard(engine: FakeEngine, parts: Partial<Board>): void {
  act(() => engine.push("watch_agents", structuredClone(board(parts))));
}
