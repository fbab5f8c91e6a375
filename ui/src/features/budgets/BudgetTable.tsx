import { useState } from "react";
import { Button } from "../../components/Button";
import { Loading } from "../../components/Empty";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { BudgetScope, Measure, Shown, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useSpending } from "../../state/budgets";
import { BudgetCell } from "./BudgetCell";
import "./budgets.css";

const SCOPES: BudgetScope[] = ["run", "thread", "day"];
const MEASURES: Measure[] = ["money", "tokens", "turns", "time"];

/** Every budget with its limit to edit: a thread's own, or with no thread those of the settings. */
export function BudgetTable({ thread }: { thread: ThreadId | null }) {
  const { data, error, refetch } = useSpending(thread);
  const [problems, setProblems] = useState<Record<string, Shown | undefined>>({});
  const headings = thread ? t.budgets.ownScope : t.budgets.usualScope;

  function cell(scope: BudgetScope, measure: Measure) {
    const budget = data?.budgets.find((one) => one.scope === scope && one.measure === measure);
    const label = t.budgets.field(measure, headings[scope]);
    const report = (problem: Shown | undefined) => setProblems((all) => ({ ...all, [label]: problem }));
    return (
      budget && (
        <BudgetCell
          thread={thread}
          budget={budget}
          label={label}
          invalid={Boolean(problems[label])}
          onProblem={report}
        />
      )
    );
  }

  return (
    <>
      {error && (
        <ErrorNotice error={error}>
          <Button onClick={() => refetch()}>{t.common.tryAgain}</Button>
        </ErrorNotice>
      )}
      {!data && !error && <Loading />}
      {data && (
        <table className="budgets" aria-label={t.budgets.title}>
          <thead>
            <tr>
              <td />
              {SCOPES.map((scope) => (
                <th key={scope} scope="col">
                  {headings[scope]}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {MEASURES.map((measure) => (
              <tr key={measure}>
                <th scope="row">{t.budgets.measure[measure]}</th>
                {SCOPES.map((scope) => (
                  <td key={scope}>{cell(scope, measure)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {Object.entries(problems).map(
        ([label, problem]) =>
          problem && (
            <p key={label} className="form-problem small" role="alert">
              <ShownText text={t.amounts.problem(label, problem)} />
            </p>
          ),
      )}
      {data?.hasUnpriced && <p className="budgets-unpriced small">{t.budgets.unpriced}</p>}
    </>
  );
}
