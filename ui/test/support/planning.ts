import type { Assignment, EditCard, Finding, Note, Plan, PlanItem, Plans, Team } from "../../src/generated/api";
import { diff, request, row } from "./views";

function planItem(id: string, title: string, more: Partial<PlanItem> = {}): PlanItem {
  const rest = { details: "", dependsOn: [], files: [`src/${id}.ts`], acceptance: [`${title} works`] };
  return { id, title, ...rest, checks: [`npm test -- ${id}`], ...more };
}

export const ROUND = planItem("round", "Round once");
export const CREDIT = planItem("credit", "Cover credit notes", { dependsOn: ["round"] });

export const PLAN: Plan = {
  title: "Fix invoice totals",
  summary: "Totals are **a cent** off.",
  directions: [
    { title: "Round the sum", approach: "", tradeoffs: ["Small", "Still floats"], items: [ROUND, CREDIT] },
    { title: "Use decimals", approach: "", tradeoffs: ["A new dependency"], items: [planItem("dec", "Add decimals")] },
  ],
};

export function plans(latest = 1, more: Partial<Plans> = {}): Plans {
  const revisions = Array.from({ length: latest }, (_, at) => ({
    number: at + 1,
    author: "agent" as const,
    at: Date.now(),
    checkpoint: "c1",
  }));
  return { revisions, latest: PLAN, codeHasMoved: false, cards: [], approval: null, ...more };
}

export function editCard(id: string, summary: string, revision = 1): EditCard {
  return { id, revision, summary, diff: diff("-title: Old", "+title: New") };
}

/** The status of a thread whose run has ended with a plan. */
export const PLAN_WAITS = {
  row: row("t1", { state: "needsInput", activity: { kind: "hasPlan", subject: null } }),
  mode: "plan" as const,
  request: request("r1", { type: "plan", revision: 1, title: PLAN.title, hasCards: false }),
};

const HANDED_OFF: Assignment = {
  role: "implementer",
  kind: "feature",
  files: ["src/round.ts"],
  row: row("mate", { title: "Round the sum", hidden: true }),
  handOff: {
    status: "partial",
    changes: ["Rounded once"],
    findings: ["<b>Credit notes</b> differ"],
    evidence: [{ thread: "mate", item: "2-0", call: "npm test", status: "failed", shows: "All tests pass" }],
    nextStep: "Review it",
  },
};

export const TEAM: Team = {
  isOn: true,
  routes: [{ kind: "feature", roles: ["implementer", "architect"] }],
  assignments: [
    HANDED_OFF,
    {
      role: "tester",
      kind: "test",
      files: [],
      row: row("busy", { title: "Try it", state: "working", activity: { kind: "running", subject: "npm test" } }),
      handOff: null,
    },
  ],
  deliverables: [1, 2].map((version) => ({ name: "design", version, author: "architect", at: Date.now(), bytes: 900 })),
};

export function finding(id: string, title: string, more: Partial<Finding> = {}): Finding {
  const proof = { thread: "verifier", item: "1-0", call: "a.py", status: "succeeded" as const, shows: "The sign" };
  return {
    id,
    kind: "review",
    severity: "high",
    state: "validated",
    title,
    body: "It is `added` twice.",
    file: "id:a.py",
    path: "a.py",
    lines: { side: "new", first: 2, last: 2 },
    quote: ["total = net + tax"],
    reports: 2,
    isBeingFixed: false,
    history: [
      { state: "draft", by: "reviewer", reason: "", evidence: [], at: Date.now() },
      { state: "validated", by: "verifier", reason: "Net holds the tax", evidence: [proof], at: Date.now() },
    ],
    ...more,
  };
}

export function note(id: string, text: string, more: Partial<Note> = {}): Note {
  return { id, scope: "project", text, isProposed: false, isInPrompt: true, at: Date.now(), ...more };
}
