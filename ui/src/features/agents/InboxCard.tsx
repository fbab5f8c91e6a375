import { memo, type ReactNode, useReducer, useRef } from "react";
import { Link } from "../../components/Link";
import { ShownText } from "../../components/ShownText";
import { Spot } from "../../components/useArmed";
import type { InboxEntry } from "../../generated/api";
import { t } from "../../messages";
import { openAnyThread } from "../../state/anyThread";
import { spellOut } from "../../text/spans";
import { useOnMove } from "./useOnMove";
import { Whereabouts } from "./Whereabouts";

interface Props {
  entry: InboxEntry;
  position: number;
  asked: string;
  drawRequest: (entry: InboxEntry) => ReactNode;
}

/** A request under the name of its thread. Whenever it moves, it cannot be answered for a moment. */
export const InboxCard = memo(function InboxCard({ entry, position, asked, drawRequest }: Props) {
  const { row } = entry;
  const title = spellOut(row.title);
  const card = useRef<HTMLElement>(null);
  const [moves, countMove] = useReducer((count: number) => count + 1, 0);
  useOnMove(card, countMove);

  return (
    <article ref={card} className="inbox-card" aria-label={t.agents.inbox.from(title)}>
      <div className="beside">
        <h3 className="truncate">
          <Link title={title} onOpen={() => openAnyThread(row.id)}>
            <ShownText text={row.title} />
          </Link>
        </h3>
        <Whereabouts row={row} />
        <time className="dim small">{asked}</time>
      </div>
      <Spot value={`${position}.${moves}`}>{drawRequest(entry)}</Spot>
    </article>
  );
});
