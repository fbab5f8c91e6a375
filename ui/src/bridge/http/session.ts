import { create } from "zustand";
import { store, stored } from "./storage";

interface Session {
  /** Null until this browser is paired. */
  token: string | null;
  /** The server has refused the last token. */
  revoked: boolean;
  reconnecting: boolean;
}

export const useSession = create<Session>(() => ({ token: stored("token"), revoked: false, reconnecting: false }));

/** Without storage, it lasts as long as the page. */
export function keepToken(token: string): void {
  store("token", token);
  useSession.setState({ token, revoked: false });
}

export function unpair(): void {
  store("token", null);
  useSession.setState({ token: null, revoked: false, reconnecting: false });
}

/** A late refusal of an old token leaves a newer one alone, also one that another tab has stored. */
export function tokenRefused(token: string): void {
  if (stored("token") === token) store("token", null);
  if (useSession.getState().token === token) useSession.setState({ token: null, revoked: true, reconnecting: false });
}
