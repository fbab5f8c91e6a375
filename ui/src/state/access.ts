import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { call } from "../bridge/call";
import type { Calls, Overview, ProjectId, Shown } from "../generated/api";
import { isRunning, useOverview } from "./overview";
import { queryClient } from "./queries";

export function accessQuery(project: ProjectId | null) {
  return queryOptions({ queryKey: ["access", project], queryFn: () => call("access", { project }) });
}

/** The rules, trust and safety settings. They are read anew whenever a view or its project is new. */
export function useAccess(project: ProjectId | null) {
  return useQuery(accessQuery(project));
}

export function refreshAccess(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ["access"] });
}

/** No stream carries them, so they are read again at the moments when an editor or a run may have changed them. */
export function useFreshAccess(project: ProjectId): void {
  useEffect(() => {
    const unsubscribe = useOverview.subscribe((now, before) => {
      if (runsOf(now, project) !== runsOf(before, project)) void refreshAccess();
    });
    window.addEventListener("focus", refreshAccess);
    return () => {
      unsubscribe();
      window.removeEventListener("focus", refreshAccess);
    };
  }, [project]);
}

/** Changes when a run in the project starts or ends. */
function runsOf({ threads }: Overview, project: ProjectId): string {
  const own = threads.filter((row) => row.project === project);
  const latest = own.reduce((at, row) => Math.max(at, row.runStartedAt), 0);
  return `${latest} ${own.filter(isRunning).length}`;
}

/** A change that is pending until the views show it. A failure refreshes them too, as it often means they were old. */
export function useAccessCommand<Name extends "add_rule" | "revoke_rule" | "trust_project" | "set_safety">(name: Name) {
  return useMutation({ mutationFn: (input: Calls[Name]["input"]) => call(name, input).finally(refreshAccess) });
}

/** The model that the project names for new threads. Settings that cannot be read name none; the run reports them. */
export function projectModel(project: ProjectId): Promise<Shown | null> {
  return queryClient.ensureQueryData(accessQuery(project)).then(
    ({ model }) => model,
    () => null,
  );
}
