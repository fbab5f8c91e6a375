import { ShownText } from "../../components/ShownText";
import { usageReport as words } from "../../messages/lazy";
import { FIGURES, type Figure, type Group, type Grouping, scaleOf, shareOf, spell } from "./totals";

interface Props {
  groups: Group[];
  grouping: Grouping;
  /** The one that the bars show. */
  figure: Figure;
}

export function UsageTable({ groups, grouping, figure }: Props) {
  const scale = scaleOf(groups, figure);
  return (
    <table className="usage-table" aria-label={words.table(words.groupings[grouping])}>
      <thead>
        <tr>
          <th scope="col">{words.groupings[grouping]}</th>
          {FIGURES.map((one) => (
            <th key={one} scope="col">
              {words.figures[one]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {groups.map(({ key, name, totals }) => (
          <tr key={key}>
            <th scope="row">
              <ShownText text={name} />
              <div className="usage-bar" style={{ width: shareOf(totals[figure], scale) }} />
            </th>
            {FIGURES.map((one) => (
              <td key={one} className={one === figure ? undefined : "dim"}>
                {spell(one, totals[one])}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
