import type { Numbered, Transport } from "../../src/bridge/transport";
import type { Access, Calls, Preferences, Streams } from "../../src/generated/api";
import { changes, reviewDefaults } from "./review";
import { access, PROJECT, receipts, repository, row, spending, status, UNKNOWN_FACTS } from "./views";

type Handlers = {
  [Name in keyof Calls]?: (input: Calls[Name]["input"]) => Calls[Name]["output"] | Promise<Calls[Name]["output"]>;
};
type Snapshots = { [Name in keyof Streams]: (input: Streams[Name]["input"]) => Streams[Name]["update"] };

interface OpenStream {
  name: keyof Streams;
  input: unknown;
  seq: number;
  receive: (message: Numbered<never>) => void;
}

export const PREFERENCES: Preferences = {
  theme: "system",
  zoom: null,
  thread: null,
  project: null,
  agentsOpen: false,
  notificationsOff: false,
  newWorktree: false,
  keepCommits: false,
  sidebarHidden: false,
  paneHidden: false,
  paneWidth: null,
  drawerHeight: null,
  splitDiffs: false,
  ignoreWhitespace: false,
  fileTreeHidden: false,
};

/** A transport that records what it is asked. A command with no handler answers null. */
export class FakeEngine implements Transport {
  readonly handlers: Handlers = {
    load_preferences: () => PREFERENCES,
    setup: () => ({
      defaultModel: "anthropic/claude",
      modelFromEnvironment: false,
      fallbackModels: [],
      version: "1.2.3",
    }),
    load_draft: () => "",
    draft_images: () => [],
    load_image: ({ image }) => `data:image/png;base64,${image}`,
    model_info: () => ({ facts: UNKNOWN_FACTS, takesEffort: true, overridden: false }),
    spending: () => spending(),
    protection: () => ({ kind: "bubblewrapAndLandlock", problem: null }),
    access: () => access(),
    list_approvals: () => ({ approvals: [], next: null }),
    list_slash_commands: () => [],
    loaded_instructions: () => [],
    preview_import: () => [],
    plugin_sources: () => ({ marketplaces: [], publishers: [] }),
    list_recipes: () => [],
    search: () => [],
    complete_path: () => [],
    start_thread: () => "new",
    list_providers: () => ({ providers: [], keychain: true }),
    git_log: () => ({ commits: [], hasMore: false }),
    storage: () => ({ projects: [], maxFileMb: 8, maxProjectMb: 2048 }),
    ...reviewDefaults,
  };
  readonly snapshots: Snapshots = {
    watch_overview: () => ({ projects: [PROJECT], threads: [], partial: false, launch: null }),
    watch_agents: () => ({ agents: [], inbox: [], queues: [] }),
    watch_thread: ({ thread }) => ({
      type: "snapshot",
      status: status(row(thread)),
      page: { items: [], hasOlder: false },
      position: null,
    }),
    watch_review: () => changes(),
    watch_timeline: () => ({ checkpoints: [], omitted: 0, error: null }),
    watch_receipts: () => receipts(),
    watch_git: () => repository(),
    watch_extensions: () => [],
    watch_plans: () => ({ revisions: [], latest: null, codeHasMoved: null, cards: [], approval: null }),
    watch_team: () => ({ isOn: false, routes: [], assignments: [], deliverables: [] }),
    watch_findings: () => [],
    watch_memory: () => ({ notes: [], tokens: 0, budgetTokens: 2000 }),
    watch_terminals: () => ({ terminals: [], quote: null }),
    watch_remote: () => ({ on: false, address: null, problem: null, devices: [], codeExpiresAt: null }),
    watch_schedules: () => ({ schedules: [], zone: "UTC" }),
    watch_jobs: () => ({ jobs: [], monitors: [] }),
    watch_job_output: () => "",
    watch_preview: () => ({ servers: [], launch: null, recipes: [], page: null }),
    ask_aside: () => ({ text: "", done: false, error: null }),
    pull_model: () => ({ type: "working", status: "pulling manifest", completedBytes: 0, totalBytes: 0 }),
  };
  private readonly calls: { name: keyof Calls | keyof Streams; input: unknown }[] = [];
  private readonly streams = new Set<OpenStream>();

  async call<Name extends keyof Calls>(name: Name, input: Calls[Name]["input"]): Promise<Calls[Name]["output"]> {
    this.calls.push({ name, input });
    return (await this.handlers[name]?.(input)) ?? null;
  }

  /** The snapshot arrives before the promise resolves, as it can with the real transport. */
  async open<Name extends keyof Streams>(
    name: Name,
    input: Streams[Name]["input"],
    receive: (message: Numbered<Streams[Name]["update"]>) => void,
  ) {
    this.calls.push({ name, input });
    await Promise.resolve();
    const update = this.snapshots[name](input);
    const stream = { name, input, seq: 1, receive };
    this.streams.add(stream);
    receive({ seq: 0, update });
    return async () => void this.streams.delete(stream);
  }

  push<Name extends keyof Streams>(name: Name, update: Streams[Name]["update"], lost = 0): void {
    for (const stream of this.streams) {
      if (stream.name !== name) continue;
      stream.seq += lost;
      stream.receive({ seq: stream.seq++, update: update as never });
    }
  }

  /** What `access` answers from now on. */
  withAccess(more: Partial<Access>): this {
    this.handlers.access = () => access(more);
    return this;
  }

  /** Every call or subscription so far. */
  inputs(name: keyof Calls | keyof Streams): unknown[] {
    return this.calls.filter((call) => call.name === name).map(({ input }) => input);
  }

  watching(name: keyof Streams): unknown[] {
    return [...this.streams].filter((stream) => stream.name === name).map(({ input }) => input);
  }
}

/** An answer that the test gives when it chooses. */
export function later<Value>() {
  let resolve: (value: Value) => void = () => {};
  const promise = new Promise<Value>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
