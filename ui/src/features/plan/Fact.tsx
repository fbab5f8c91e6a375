import type { ReactNode } from "react";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import type { Shown } from "../../generated/api";

/** One row of a `.plan-facts` list. */
export function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

/** A row of several texts, left out if there are none. */
export function ListFact({ name, texts, mono }: { name: string; texts: Shown[]; mono?: boolean }) {
  if (texts.length === 0) return null;
  return (
    <Fact name={name}>
      <ul className={mono ? "plan-names mono" : "plan-points"}>
        {positioned(texts).map(([position, text]) => (
          <li key={position}>
            <ShownText text={text} />
          </li>
        ))}
      </ul>
    </Fact>
  );
}
