import type { Checkpoint, Prompt, Shown } from "../../generated/api";
import { t } from "../../messages";

export interface Group {
  /** The id of its oldest checkpoint. */
  key: string;
  prompt: Prompt | null;
  checkpoints: Checkpoint[];
}

/** Joins neighbours that have one prompt. They come oldest first, and leave newest first. */
export function groupByPrompt(checkpoints: Checkpoint[]): Group[] {
  const groups: Group[] = [];
  for (const checkpoint of checkpoints) {
    const { id, prompt } = checkpoint;
    const last = groups.at(-1);
    if (last && last.prompt?.item === prompt?.item) last.checkpoints.unshift(checkpoint);
    else groups.push({ key: id, prompt, checkpoints: [checkpoint] });
  }
  return groups.reverse();
}

const NAME_CHARACTERS = 120;

/** What tells it from the others: its kind, with its subject or else its files. */
export function nameOf({ kind, subject, files, moreFiles }: Checkpoint): Shown {
  const paths = files[0] ? t.timeline.andMore(files[0].path, files.length - 1 + moreFiles) : "";
  return t.timeline.name(t.timeline.kind[kind], subject?.slice(0, NAME_CHARACTERS) ?? paths);
}
