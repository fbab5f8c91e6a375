import { t } from "../../messages";
import { BudgetTable } from "./BudgetTable";

export default function BudgetSettings() {
  return (
    <section>
      <div>
        <h2>{t.budgets.title}</h2>
        <p className="dim">{t.budgets.hint}</p>
      </div>
      <BudgetTable thread={null} />
      <p className="dim small">{t.budgets.countsHint}</p>
    </section>
  );
}
