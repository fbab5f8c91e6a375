import type {
  Access,
  ApiError,
  Budget,
  CallStatus,
  ChangedFile,
  Check,
  CommitRow,
  Diff,
  ErrorCode,
  GitState,
  Item,
  ItemBody,
  LineKind,
  ModelFacts,
  Project,
  Provider,
  ProviderId,
  QueuedMessage,
  Receipts,
  Request,
  RequestBody,
  RuleKind,
  RuleRow,
  Spending,
  ThreadRow,
  ThreadStatus,
  ToolCall,
} from "../../src/generated/api";

export const PROJECT: Project = { id: "p1", workspace: "w1", name: "storefront", missing: false };

export function row(id: string, more: Partial<ThreadRow> = {}): ThreadRow {
  const now = Date.now();
  return {
    id,
    project: PROJECT.id,
    workspace: PROJECT.workspace,
    title: `Title of ${id}`,
    state: "done",
    activity: null,
    archived: false,
    branch: null,
    subagents: 0,
    jobs: 0,
    hidden: false,
    runStartedAt: now,
    updatedAt: now,
    ...more,
  };
}

export function status(of: ThreadRow, more: Partial<ThreadStatus> = {}): ThreadStatus {
  return {
    row: of,
    model: "anthropic/claude",
    effort: null,
    mode: "ask",
    folders: [],
    worktree: null,
    subagents: [],
    request: null,
    queue: [],
    todos: [],
    goal: null,
    retry: null,
    contextTokens: 0,
    contextPercent: null,
    cachePercent: null,
    costMicros: null,
    ...more,
  };
}

/** Items with the ids 1-0, 2-0 and so on. */
export function items(...bodies: ItemBody[]): Item[] {
  return bodies.map((body, index) => ({ id: `${index + 1}-0`, body }));
}

export function said(text: string): ItemBody {
  return { type: "assistant", text, streaming: false };
}

export function tool(
  call: ToolCall,
  state: CallStatus = "succeeded",
  more: Partial<Extract<ItemBody, { type: "tool" }>> = {},
): ItemBody {
  const plain = { problem: null, artifact: null, byUser: false, check: null, setup: false };
  return { type: "tool", call, status: state, ...plain, ...more };
}

export function error(code: ErrorCode, message: string, hint: string | null = null): ApiError {
  return { code, message, hint };
}

const KINDS: Record<string, LineKind> = { "+": "added", "-": "removed" };

/** One hunk, from lines that start with `+`, `-` or a space. */
export function diff(...signed: string[]): Diff {
  const lines = signed.map((line) => ({
    kind: KINDS[line.charAt(0)] ?? "context",
    text: line.slice(1),
    unterminated: false,
  }));
  const count = (kind: LineKind) => lines.filter((line) => line.kind === kind).length;
  return {
    added: count("added"),
    removed: count("removed"),
    omittedLines: 0,
    hunks: [{ heading: "", oldStart: 1, newStart: 1, lines }],
  };
}

export function changed(path: string, version = "v1"): ChangedFile {
  return {
    id: `id:${path}`,
    version,
    path,
    renamedFrom: null,
    change: "modified",
    added: 1,
    removed: 1,
    mode: null,
    test: false,
    lockFile: false,
    mixed: false,
    viewed: false,
    staged: null,
    kept: null,
  };
}

export function provider(id: ProviderId, more: Partial<Provider> = {}): Provider {
  return {
    id,
    name: id,
    kind: "vendor",
    ready: false,
    key: "none",
    keyVariable: null,
    address: null,
    models: [],
    problem: null,
    options: null,
    pullOffer: null,
    ...more,
  };
}

export function queued(id: string, text: string, more: Partial<QueuedMessage> = {}): QueuedMessage {
  return { id, kind: "prompt", delivery: "steer", text, images: [], ...more };
}

export const UNKNOWN_FACTS: ModelFacts = { contextWindow: null, maxOutputTokens: null, images: null, prices: null };

/** Every budget, unused and with no limit unless it is given. */
export function spending(...given: (Partial<Budget> & Pick<Budget, "scope" | "measure">)[]): Spending {
  const budgets = (["run", "thread", "day"] as const).flatMap((scope) =>
    (["money", "tokens", "turns", "time"] as const).map((measure) => ({
      scope,
      measure,
      used: 0,
      limit: null,
      usualLimit: null,
      ...given.find((budget) => budget.scope === scope && budget.measure === measure),
    })),
  );
  return { budgets, hasUnpriced: false };
}

export function request(id: string, body: RequestBody, more: Partial<Request> = {}): Request {
  return { id, item: "1-0", subagent: null, body, reason: { type: "mode" }, rules: [], expiresAt: null, ...more };
}

export function access(more: Partial<Access> = {}): Access {
  return {
    rules: [],
    trust: { state: "notNeeded", items: [], version: "v0" },
    safety: { sandbox: true, unsandboxedCommands: true, requestTimeoutSeconds: null, memoryLimitMb: null },
    locks: [],
    safeMode: false,
    model: null,
    ...more,
  };
}

export function rule(kind: RuleKind, text: string, more: Partial<RuleRow> = {}): RuleRow {
  const lasting = { expiresAt: null, usesLeft: null };
  return {
    id: `id:${text}`,
    kind,
    text,
    source: { type: "saved" },
    inForce: true,
    revocable: true,
    ...lasting,
    ...more,
  };
}

export function check(name: string, more: Partial<Check> = {}): Check {
  return {
    name,
    command: `npm run ${name}`,
    removable: true,
    isVerification: false,
    status: "notRun",
    receipt: null,
    skipped: null,
    ...more,
  };
}

export function receipts(more: Partial<Receipts> = {}): Receipts {
  return { status: "notRun", checks: [], verifications: [], suggestions: [], untrusted: false, error: null, ...more };
}

export function commitRow(id: string, subject: string): CommitRow {
  return { id, subject, body: "", author: "Ada", at: Date.now() };
}

export function repository(more: Partial<Extract<GitState, { type: "repository" }>> = {}): GitState {
  return {
    type: "repository",
    branch: "main",
    head: commitRow("aaaaaaaaaa", "Start"),
    upstream: null,
    hasRemote: false,
    branches: [],
    stashes: [],
    operation: null,
    conflicts: [],
    ...more,
  };
}
