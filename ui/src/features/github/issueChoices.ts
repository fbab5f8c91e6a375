import type { IssueRow, Shown } from "../../generated/api";
import { github } from "../../messages/lazy";
import { matchWords } from "../../text/matching";

export interface IssueChoice {
  /** As `start_from_issue` takes it. */
  issue: string;
  title: Shown;
  /** Unset for one that was typed and is not listed. */
  row?: IssueRow;
}

/** The issue that a number or an address names comes first, whether or not it is listed. */
export function issueChoices(rows: IssueRow[], typed: string): IssueChoice[] {
  const query = typed.trim();
  const choiceOf = (row: IssueRow) => ({ issue: String(row.number), title: row.title, row });
  if (/^https?:\/\/\S+$/i.test(query)) return [{ issue: query, title: github.issues.typed(query) }];

  const words = ({ number, title, author, labels }: IssueRow) => [github.number(number), title, author, ...labels];
  const matching = rows.filter((row) => matchWords(words(row).join(" "), query));
  const digits = /^#?(\d{1,9})$/.exec(query)?.[1];
  if (!digits) return matching.map(choiceOf);

  const number = Number(digits);
  const named = rows.find((row) => row.number === number);
  return [
    named ? choiceOf(named) : { issue: String(number), title: github.issues.typed(github.number(number)) },
    ...matching.filter((row) => row !== named).map(choiceOf),
  ];
}
