import type { PullDraft, PullRequest, Remote, Schedule, UsageRow } from "../../src/generated/api";
import { commitRow } from "./views";

export function remote(more: Partial<Remote> = {}): Remote {
  return { on: true, address: "http://127.0.0.1:7878", problem: null, devices: [], codeExpiresAt: null, ...more };
}

export function schedule(id: string, text: string, more: Partial<Schedule> = {}): Schedule {
  return {
    id,
    project: "p1",
    thread: null,
    text,
    when: "0 9 * * MON-FRI",
    repeats: true,
    model: null,
    mode: "auto",
    budget: { measure: "money", limit: 2_000_000 },
    worktree: false,
    paused: false,
    nextAt: Date.UTC(2099, 2, 2, 8),
    last: null,
    ...more,
  };
}

export function pullDraft(more: Partial<PullDraft> = {}): PullDraft {
  return {
    repository: "github.com/acme/storefront",
    head: "treadle/cart",
    base: "main",
    existing: null,
    title: "Fix the cart",
    body: "Closes #7",
    receipt: "test: passed",
    commits: [commitRow("abcdef1234", "Count the items")],
    secrets: [],
    version: "v1",
    ...more,
  };
}

export function pullRequest(more: Partial<PullRequest> = {}): PullRequest {
  const url = "https://github.com/acme/storefront/pull/12";
  return {
    number: 12,
    url,
    title: "Fix the cart",
    state: "open",
    checks: [
      { name: "test", state: "failed", url, job: 41 },
      { name: "lint", state: "passed", url: null, job: 42 },
    ],
    remarks: [
      {
        id: "r1",
        author: "grace",
        body: "<img src=x> Round\u202e it",
        verdict: "changesRequested",
        path: "cart.py",
        line: 2,
        url,
      },
    ],
    ...more,
  };
}

export function usageRow(day: string, more: Partial<UsageRow> = {}): UsageRow {
  return {
    day,
    project: "p1",
    projectName: "storefront",
    model: "anthropic/claude",
    costMicros: 1_000_000,
    hasUnpriced: false,
    tokens: 1200,
    promptTokens: 1000,
    cachedTokens: 500,
    sparedTokens: 300,
    ...more,
  };
}
