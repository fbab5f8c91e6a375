import type { FileId, RewindFile } from "../../generated/api";

/** A file with no choice is taken back, unless it conflicts. */
export type Choices = Partial<Record<FileId, "keep" | "overwrite">>;

/** What the choices come to for the files of one preview. Only a conflicting or a probable file has a choice. */
export function decide(files: RewindFile[], choices: Choices) {
  const ids = (wanted: (file: RewindFile) => boolean) => files.filter(wanted).map(({ id }) => id);
  return {
    keep: ids(({ id, probable, conflict }) => (probable || conflict !== null) && choices[id] === "keep"),
    overwrite: ids(({ id, conflict }) => conflict !== null && choices[id] === "overwrite"),
    undecided: ids(({ id, conflict }) => conflict !== null && !choices[id]).length,
  };
}

/** Consent to overwrite a file was for the content that it had, so a new preview asks again. */
export function withoutOverwrites(choices: Choices): Choices {
  return Object.fromEntries(Object.entries(choices).filter(([, choice]) => choice === "keep"));
}
