import type { Evidence, Job, Page, Preview, Server, Terminal } from "../../src/generated/api";

export function job(number: number, more: Partial<Job> = {}): Job {
  return {
    number,
    command: "npm run dev",
    description: null,
    state: { type: "running" },
    startedAt: Date.now(),
    confinement: "sandboxed",
    ports: [],
    isLaunch: false,
    isElsewhere: false,
    ...more,
  };
}

export const CRASHED: Job["state"] = { type: "ended", end: { type: "exited", code: 1 } };

export function terminal(number: number, more: Partial<Terminal> = {}): Terminal {
  const place = { workspace: "w1", thread: "t1" };
  return { id: `term${number}`, place, number, shell: "bash", state: { type: "running" }, lentUntil: null, ...more };
}

export function server(port: number, of = job(1)): Server {
  return { port, origin: `http://p${port}.preview.test`, job: of, isListening: of.state.type === "running" };
}

export function page(more: Partial<Page> = {}): Page {
  return { port: 3000, path: "/", errors: [], picked: null, ...more };
}

export function preview(more: Partial<Preview> = {}): Preview {
  return { servers: [], launch: null, recipes: [], page: null, ...more };
}

export const SCREENSHOT = { id: "shot", width: 1280, height: 800 };

export const EVIDENCE: Evidence = {
  steps: [
    { action: "start npm run dev", isAssertion: false, passed: true, observed: "Port 3000 is open", screenshot: null },
    { action: 'see "Welcome"', isAssertion: true, passed: false, observed: "No such text", screenshot: SCREENSHOT },
    { action: 'click button "Sign out"', isAssertion: false, passed: null, observed: "", screenshot: null },
  ],
  console: ["error: <b>no session</b>"],
};
