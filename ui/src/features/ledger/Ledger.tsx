import { ChevronLeft, ChevronRight, ListChecks } from "lucide-react";
import { useRef, useState } from "react";
import { Button } from "../../components/Button";
import { Empty, Failed, Loading } from "../../components/Empty";
import { positioned } from "../../components/positioned";
import { Select } from "../../components/Select";
import type { ProjectId, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useApprovals } from "../../state/ledger";
import { useOverview } from "../../state/overview";
import { LedgerRow } from "./LedgerRow";
import "./ledger.css";

const ALL = "all";
const THIS_THREAD = "thread";
const ofProject = (project: ProjectId) => `project ${project}`;

/** `project` and `thread` are the open ones. */
export default function Ledger({ project, thread }: { project: ProjectId; thread: ThreadId | null }) {
  const top = useRef<HTMLElement>(null);
  const projects = useOverview((overview) => overview.projects);
  const [filter, setFilter] = useState(ofProject(project));
  /** Where each page after the first starts, up to the one on screen. */
  const [starts, setStarts] = useState<number[]>([]);

  const filters = [
    ...(thread ? [{ value: THIS_THREAD, label: t.ledger.thisThread, project, thread }] : []),
    ...projects.map(({ id, name }) => ({ value: ofProject(id), label: name, project: id, thread: null })),
    { value: ALL, label: t.permissions.allProjects, project: null, thread: null },
  ];
  const chosen = filters.find(({ value }) => value === filter);
  const before = starts.at(-1) ?? null;
  const {
    data: page,
    error,
    refetch,
  } = useApprovals({ project: chosen?.project ?? null, thread: chosen?.thread ?? null, before });
  const next = page?.next ?? null;

  function turnTo(pages: number[]) {
    setStarts(pages);
    top.current?.scrollIntoView({ block: "start" });
  }

  return (
    <section ref={top}>
      <div className="beside">
        <div className="spacer">
          <h2>{t.ledger.title}</h2>
          <p className="dim">{t.ledger.hint}</p>
        </div>
        <Select
          label={t.ledger.filter}
          options={filters.map(({ value, label }) => ({ value, label }))}
          value={chosen?.value ?? ALL}
          onChange={(value) => {
            setFilter(value);
            setStarts([]);
          }}
        />
      </div>
      {error && <Failed title={t.ledger.failed} error={error} onRetry={refetch} />}
      {!error && !page && <Loading />}
      {page?.approvals.length === 0 && <Empty icon={ListChecks} title={t.ledger.empty} hint={t.ledger.emptyHint} />}
      {page && page.approvals.length > 0 && (
        <ol key={`${filter} ${before}`} className="rows ledger" aria-label={t.ledger.title}>
          {positioned(page.approvals).map(([position, approval]) => (
            <LedgerRow
              key={position}
              approval={approval}
              project={projects.find(({ id }) => id === approval.project)?.name}
            />
          ))}
        </ol>
      )}
      {(before !== null || next !== null) && (
        <div className="beside ledger-pages">
          <Button aria-disabled={before === null} onClick={() => turnTo(starts.slice(0, -1))}>
            <ChevronLeft />
            {t.ledger.newer}
          </Button>
          <span className="dim small" role="status">
            {t.ledger.page(starts.length + 1)}
          </span>
          <Button aria-disabled={next === null} onClick={() => next !== null && turnTo([...starts, next])}>
            {t.ledger.older}
            <ChevronRight />
          </Button>
        </div>
      )}
    </section>
  );
}
