import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Empty, Failed, Loading } from "../../components/Empty";
import { Notice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import type { UsageReport } from "../../generated/api";
import { usageReport as words } from "../../messages/lazy";
import { DayChart } from "./DayChart";
import { byDay, FIGURES, type Figure, type Grouping, grouped, spell, totalsOf } from "./totals";
import { UsageTable } from "./UsageTable";
import "./usage.css";

const DAYS: Record<keyof typeof words.spans, number> = { week: 7, month: 30, quarter: 90 };

export default function UsageSettings() {
  const [span, setSpan] = useState<keyof typeof DAYS>("month");
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["usageReport", span],
    queryFn: () => call("usage_report", { days: DAYS[span] }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return (
    <section className="usage-report" aria-busy={isPlaceholderData}>
      <div className="beside">
        <h2 className="spacer">{words.title}</h2>
        <Segmented label={words.span} options={words.spans} value={span} onChange={setSpan} />
      </div>
      {error ? (
        <Failed title={words.failed} error={error} onRetry={refetch} />
      ) : data ? (
        <Report report={data} />
      ) : (
        <Loading />
      )}
    </section>
  );
}

function Report({ report }: { report: UsageReport }) {
  const [figure, setFigure] = useState<Figure>("cost");
  const [grouping, setGrouping] = useState<Grouping>("project");
  if (report.rows.length === 0) return <Empty icon={ChartColumn} title={words.empty} hint={words.emptyHint} />;
  const totals = totalsOf(report.rows);
  return (
    <>
      <fieldset className="usage-figures" aria-label={words.figure}>
        {FIGURES.map((one) => (
          <button className="tile" key={one} type="button" aria-pressed={one === figure} onClick={() => setFigure(one)}>
            <span className="dim small">{words.figures[one]}</span> <strong>{spell(one, totals[one])}</strong>
          </button>
        ))}
      </fieldset>
      {report.rows.some((row) => row.hasUnpriced) && <Notice tone="warning" text={words.unpriced} />}
      <DayChart days={byDay(report)} figure={figure} />
      <div>
        <Segmented label={words.grouping} options={words.groupings} value={grouping} onChange={setGrouping} />
      </div>
      <UsageTable groups={grouped(report, grouping, figure)} grouping={grouping} figure={figure} />
      <p className="dim small">{words.note}</p>
    </>
  );
}
