import type { ApiError, TerminalCalls } from "../generated/api";
import { terminalView } from "../messages/terminal";

export type Call = <Name extends keyof TerminalCalls>(
  name: Name,
  input: TerminalCalls[Name]["input"],
) => Promise<TerminalCalls[Name]["output"]>;

const UNREACHABLE: ApiError = { code: "internal", message: terminalView.unreachable, hint: null };

/** The page has no IPC. It posts to its own origin, with the token that the shell wrote into it. */
export function caller(token: string): Call {
  return async (name, input) => {
    const request = { method: "POST", headers: { "x-token": token }, body: JSON.stringify(input) };
    const response = await fetch(`/call/${name}`, request);
    if (!response.ok) throw await response.json();
    return response.json();
  };
}

export function errorOf(thrown: unknown): ApiError {
  const fromEngine = typeof thrown === "object" && thrown !== null && "hint" in thrown && "message" in thrown;
  return fromEngine ? (thrown as ApiError) : UNREACHABLE;
}
