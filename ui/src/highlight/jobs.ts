import type { Language } from "./languages";
import type { FromWorker, Token, ToWorker } from "./protocol";

type Listener = (lines: Token[][]) => void;

const CACHED_CHARACTERS = 1_000_000;

const running = new Map<number, { key: string; lines: Token[][]; listener: Listener }>();
/** Finished jobs, oldest first. */
const cache = new Map<string, Token[][]>();
let cachedCharacters = 0;
let lastJob = 0;
let worker: Worker | undefined;

const keyOf = (language: Language, code: string) => `${language}\n${code}`;

export function cachedTokens(language: Language, code: string): Token[][] | undefined {
  return cache.get(keyOf(language, code));
}

/** Reports the lines coloured so far, each time there are more. Returns the function that cancels it. */
export function highlight(language: Language, code: string, listener: Listener): () => void {
  const job = ++lastJob;
  running.set(job, { key: keyOf(language, code), lines: [], listener });
  send({ type: "start", job, language, code });
  return () => {
    if (running.delete(job)) send({ type: "cancel", job });
  };
}

function send(message: ToWorker): void {
  if (!worker) {
    worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
  }
  worker.postMessage(message);
}

function receive({ job, lines, done }: FromWorker): void {
  const entry = running.get(job);
  if (!entry) return;
  if (done) {
    running.delete(job);
    remember(entry.key, entry.lines);
  } else {
    entry.lines = entry.lines.concat(lines);
    entry.listener(entry.lines);
  }
}

function remember(key: string, lines: Token[][]): void {
  if (!cache.has(key)) cachedCharacters += key.length;
  cache.set(key, lines);
  for (const oldest of cache.keys()) {
    if (cachedCharacters <= CACHED_CHARACTERS) return;
    cache.delete(oldest);
    cachedCharacters -= oldest.length;
  }
}

const warmed = new Set<Language>();

/** Starts the worker and has it compile a grammar, so that the first diff in that language need not wait for both. */
export function warmUp(language: Language): void {
  if (warmed.has(language)) return;
  warmed.add(language);
  highlight(language, 'if (a.b < 1) { return c("d", [e]); } // f', () => {});
}
