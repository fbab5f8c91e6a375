import { Markdown } from "../../components/markdown/Markdown";
import { Scroller } from "../../components/Scroller";
import type { Shown } from "../../generated/api";
import { OPENERS } from "../../state/openers";

/** Another agent's Markdown. It stays inside its card, so it cannot pass for this thread's own words. */
export function CardProse({ label, text }: { label: string; text: Shown }) {
  return (
    <Scroller className="card-prose" label={label}>
      <Markdown text={text} openers={OPENERS} />
    </Scroller>
  );
}
