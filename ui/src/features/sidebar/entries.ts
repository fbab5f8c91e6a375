import type { Project, ProjectId, ThreadRow } from "../../generated/api";

export type Entry =
  | { type: "project"; key: string; project: Project }
  | { type: "thread"; key: string; row: ThreadRow }
  | { type: "none"; key: string };

export const HEIGHTS: Record<Entry["type"], number> = { project: 38, thread: 48, none: 28 };

/** Each project with its threads. The archive leaves out projects that have nothing in it. */
export function listEntries(
  projects: Project[],
  threads: ThreadRow[],
  archive: boolean,
  folded: readonly ProjectId[],
): Entry[] {
  return projects.flatMap((project): Entry[] => {
    const rows = threads.filter((row) => row.project === project.id && row.archived === archive);
    if (archive && rows.length === 0) return [];
    const heading: Entry = { type: "project", key: `project:${project.id}`, project };
    if (folded.includes(project.id)) return [heading];
    if (rows.length === 0) return [heading, { type: "none", key: `none:${project.id}` }];
    return [heading, ...rows.map((row): Entry => ({ type: "thread", key: row.id, row }))];
  });
}
