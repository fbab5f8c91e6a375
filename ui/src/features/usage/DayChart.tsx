import { usageReport as words } from "../../messages/lazy";
import { type Figure, type Group, scaleOf, shareOf, spell } from "./totals";

/** The table has the same values as text. */
export function DayChart({ days, figure }: { days: Group[]; figure: Figure }) {
  const scale = scaleOf(days, figure);
  const title = words.chart(words.figures[figure]);
  return (
    <div className="day-chart" role="img" aria-label={title}>
      <div className="day-chart-edge dim small">
        <span>{title}</span>
        <span>{spell(figure, scale)}</span>
      </div>
      <div className="day-chart-bars">
        {days.map(({ key, name, totals }) => (
          <div key={key} title={words.point(name, spell(figure, totals[figure]))}>
            <div style={{ height: shareOf(totals[figure], scale) }} />
          </div>
        ))}
      </div>
      <div className="day-chart-edge dim small">
        <span>{days[0]?.name}</span>
        <span>{days[Math.floor(days.length / 2)]?.name}</span>
        <span>{days.at(-1)?.name}</span>
      </div>
    </div>
  );
}
