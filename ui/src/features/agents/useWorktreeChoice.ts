import { useQuery } from "@tanstack/react-query";
import type { ProjectId } from "../../generated/api";
import { basesQuery, worktreeFor } from "../../state/worktrees";
import { useStartForm } from "./startForm";

/** What the form's choices come to in this project. `worktree` is unset for as long as that is not known. */
export function useWorktreeChoice(project: ProjectId) {
  const form = useStartForm();
  const bases = useQuery(basesQuery(project));
  const possible = bases.isSuccess ? worktreeFor(project, form, bases.data) : undefined;
  const impossible = possible === null;
  const on = !impossible && (form.worktrees || form.kind === "contest");
  return { bases, on, impossible, worktree: on ? possible : null };
}
