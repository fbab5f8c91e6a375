import type { Fragment, Hit, Overview, Shown, ThreadState } from "../../generated/api";
import { t } from "../../messages";
import { openThread } from "../../state/navigation";
import { openHit } from "../../state/search";
import { matchWords } from "../../text/matching";
import type { Command } from "./commands";

export interface Result {
  key: string;
  title: Fragment[];
  hint?: string;
  keys?: string;
  thread?: { project: Shown; archived: boolean; state?: ThreadState };
  excerpt?: Fragment[];
  run: () => void;
}

export interface Group {
  heading: string;
  results: Result[];
}

const MOST_RECENT = 5;
const MOST_TITLES = 20;

/** What the window knows is listed at once. The engine's hits come below it, so their arrival moves nothing. */
export function groupResults(query: string, commands: Command[], overview: Overview, hits: Hit[]): Group[] {
  const matching = commands.flatMap(({ label, hint, keys, run }): Result[] => {
    const title = matchWords(label, query);
    return title ? [{ key: label, title, hint, keys, run }] : [];
  });
  const titles = listedTitles(query, overview);
  if (query === "") {
    return filled([
      { heading: t.palette.recent, results: titles.filter(({ thread }) => !thread?.archived).slice(0, MOST_RECENT) },
      { heading: t.palette.commands, results: matching },
    ]);
  }

  const listed = titles.slice(0, MOST_TITLES);
  const unlisted = hits.filter(({ item, thread }) => item === null && !listed.some(({ key }) => key === thread));
  return filled([
    { heading: t.palette.commands, results: matching },
    { heading: t.palette.threads, results: [...listed, ...unlisted.map(fromHit)] },
    { heading: t.palette.content, results: hits.filter(({ item }) => item !== null).map(fromHit) },
  ]);
}

function listedTitles(query: string, { projects, threads }: Overview): Result[] {
  return threads
    .toSorted((a, b) => b.updatedAt - a.updatedAt)
    .flatMap((row) => {
      const project = projects.find(({ id }) => id === row.project);
      const title = matchWords(row.title, query);
      if (!project || !title) return [];
      const thread = { project: project.name, archived: row.archived, state: row.state };
      return [{ key: row.id, title, thread, run: () => openThread(row) }];
    });
}

function fromHit(hit: Hit): Result {
  const { thread, item, title, excerpt, projectName, archived } = hit;
  const common = { thread: { project: projectName, archived }, run: () => openHit(hit) };
  if (item === null) return { ...common, key: thread, title: excerpt };
  return { ...common, key: `${thread}/${item}`, title: [{ text: title, matched: false }], excerpt };
}

function filled(groups: Group[]): Group[] {
  return groups.filter(({ results }) => results.length > 0);
}
