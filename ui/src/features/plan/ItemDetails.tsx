import type { PlanItem } from "../../generated/api";
import { t } from "../../messages";
import { Commands } from "./Commands";
import { Fact, ListFact } from "./Fact";
import { Prose } from "./Prose";

/** `among` are the items that its dependencies name. */
export function ItemDetails({ item, among }: { item: PlanItem; among: PlanItem[] }) {
  const after = item.dependsOn.map((id) => among.find((other) => other.id === id)?.title ?? id);
  return (
    <>
      <Prose text={item.details} />
      <dl className="plan-facts">
        <ListFact name={t.plans.dependsOn} texts={after} />
        <ListFact name={t.plans.files} texts={item.files} mono />
        <ListFact name={t.plans.acceptance} texts={item.acceptance} />
        <Fact name={t.plans.checks}>
          <Commands commands={item.checks} />
        </Fact>
      </dl>
    </>
  );
}
