import { createContext } from "react";
import type { Finding } from "../../../generated/api";

export const NO_FINDINGS: Finding[] = [];

/** The findings whose line numbers hold for the diff that is shown. */
export const FindingsInDiff = createContext(NO_FINDINGS);

export function isOpen({ state }: Finding): boolean {
  return state !== "fixed" && state !== "rejected";
}
