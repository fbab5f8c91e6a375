import type { ApiError } from "../../generated/api";
import { pairing } from "../../messages/lazy";
import { isApiError } from "../errors";
import { keepToken, tokenRefused, useSession } from "./session";

const RETRY_AFTER_MS = 500;
const STILL_RUNNING = 425;
const MOST_TRIES = 240;
const UNREACHABLE: ApiError = { code: "unreachable", message: pairing.unreachable, hint: pairing.unreachableHint };
const UNPAIRED: ApiError = { code: "unauthorized", message: pairing.revoked, hint: null };

interface Reply {
  status: number;
  text: string;
}

/** A call that the network lost is sent once more. Its key keeps the server from doing it twice. */
export async function postCall(name: string, input: unknown): Promise<unknown> {
  const { token } = useSession.getState();
  if (token === null) throw UNPAIRED;
  const headers = { Authorization: `Bearer ${token}`, "Idempotency-Key": randomKey() };
  const send = () => post(`/v1/${name}`, input, headers);
  const reply = await send().catch(() => sendAgain(send));
  if (reply.status === 401) tokenRefused(token);
  return outputOf(reply);
}

/** While the first one is still running, the server says so. Giving up then would invite a second one. */
async function sendAgain(send: () => Promise<Reply>): Promise<Reply> {
  for (let tries = 1; ; tries++) {
    await new Promise((waited) => setTimeout(waited, RETRY_AFTER_MS));
    const reply = await send();
    if (reply.status !== STILL_RUNNING || tries === MOST_TRIES) return reply;
  }
}

/** A code works once, so this is never sent again. */
export async function pair(code: string, name: string): Promise<void> {
  const reply = await post("/pair", { code, name }, {});
  const output = outputOf(reply);
  const token = typeof output === "object" && output !== null && "token" in output && output.token;
  if (typeof token !== "string") throw unreadable(reply);
  keepToken(token);
}

async function post(path: string, input: unknown, headers: Record<string, string>): Promise<Reply> {
  try {
    const response = await fetch(path, {
      method: "POST",
      headers: input === null ? headers : { ...headers, "Content-Type": "application/json" },
      body: input === null ? undefined : JSON.stringify(input),
    });
    return { status: response.status, text: await response.text() };
  } catch {
    throw UNREACHABLE;
  }
}

function outputOf(reply: Reply): unknown {
  let body: unknown;
  try {
    body = JSON.parse(reply.text);
  } catch {
    throw unreadable(reply);
  }
  if (reply.status === 200) return body;
  throw isApiError(body) ? body : unreadable(reply);
}

/** As from a proxy in between, whose text is not shown. */
function unreadable({ status }: Reply): ApiError {
  return { ...UNREACHABLE, message: pairing.oddAnswer(status) };
}

/** `crypto.randomUUID` exists only in a secure context. */
function randomKey(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
