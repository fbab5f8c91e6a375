import type { CommitId } from "../generated/api";

export function shortHash(commit: CommitId): string {
  return commit.slice(0, 7);
}
