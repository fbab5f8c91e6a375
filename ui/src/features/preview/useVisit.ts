import { useState } from "react";
import type { Page, Server, Shown } from "../../generated/api";
import { rooted } from "../../text/address";
import { spellOut } from "../../text/spans";

interface Visit {
  /** It changes whenever the frame must load anew. */
  serial: number;
  port: number;
  job: number;
  path: string;
  /** What was known of the page when this began, which is not about this visit. */
  earlier: Page | null;
}

/** The address that the frame was given. Where its page has gone since then is only shown, and loads nothing. */
export function useVisit({ port, job: { number: job } }: Server, page: Page | null) {
  const own = page?.port === port ? page : null;
  const [visit, setVisit] = useState<Visit>({ serial: 0, port, job, path: loadable(own?.path) ?? "/", earlier: page });
  const samePort = visit.port === port;
  const reported = own === visit.earlier ? null : own;
  const path = reported?.path ?? visit.path;

  function go(path: string, to: Server | null = null) {
    setVisit({ serial: visit.serial + 1, port: to?.port ?? port, job: to?.job.number ?? job, path, earlier: page });
  }
  const reload = () => go(loadable(path) ?? visit.path);

  if (!samePort) go("/");
  else if (visit.job !== job) reload();

  return { serial: visit.serial, source: visit.path, path, page: own, go, reload };
}

/** A path with a span in it is no longer the one that the page had. */
function loadable(path: Shown | undefined): string | undefined {
  return path !== undefined && spellOut(path) === path ? rooted(path) : undefined;
}
