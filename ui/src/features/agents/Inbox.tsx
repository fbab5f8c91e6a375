import { memo, type ReactNode, useEffect, useId, useRef } from "react";
import { useNow } from "../../components/useNow";
import type { InboxEntry } from "../../generated/api";
import { t } from "../../messages";
import { ago } from "../../text/quantities";
import { InboxCard } from "./InboxCard";

interface Props {
  entries: InboxEntry[];
  drawRequest: (entry: InboxEntry) => ReactNode;
}

export const Inbox = memo(function Inbox({ entries, drawRequest }: Props) {
  const id = useId();
  const section = useRef<HTMLElement>(null);
  const focused = useRef<Element | null>(null);

  // An answered card takes the focus with it. The list gets it back, and never another card.
  // biome-ignore lint/correctness/useExhaustiveDependencies: a card goes only when the entries change
  useEffect(() => {
    if (focused.current?.isConnected !== false) return;
    focused.current = null;
    if (document.activeElement === document.body) section.current?.focus({ preventScroll: true });
  }, [entries]);

  return (
    <section
      ref={section}
      className="agents-section"
      aria-labelledby={id}
      tabIndex={-1}
      onFocus={({ target }) => {
        focused.current = target.closest(".inbox-card") ?? focused.current;
      }}
    >
      <h2 id={id}>{t.agents.inbox.heading}</h2>
      {entries.length === 0 ? (
        <p className="rows dim">{t.agents.inbox.empty}</p>
      ) : (
        <Cards entries={entries} drawRequest={drawRequest} />
      )}
    </section>
  );
});

function Cards({ entries, drawRequest }: Props) {
  const now = useNow(30_000);
  return (
    <div className="inbox">
      {entries.map((entry, position) => (
        <InboxCard
          key={entry.request.id}
          entry={entry}
          position={position}
          asked={ago(now - entry.since)}
          drawRequest={drawRequest}
        />
      ))}
    </div>
  );
}
