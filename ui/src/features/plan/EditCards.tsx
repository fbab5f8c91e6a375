import { useMutation } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { DiffView } from "../../components/code/DiffView";
import { ErrorNotice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { EditCard, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";

type Verb = "apply_cards" | "dismiss_cards";

const words = t.plans.cards;

export function EditCards({ thread, cards, latest }: { thread: ThreadId; cards: EditCard[]; latest: number }) {
  const { mutate, isPending, error } = useMutation({
    mutationFn: ([verb, some]: [Verb, EditCard[]]) => call(verb, { thread, cards: some.map(({ id }) => id) }),
  });
  const fresh = cards.filter(({ revision }) => revision === latest);
  return (
    <section className="plan-section" aria-label={words.title}>
      <div className="beside">
        <h3 className="spacer">{words.title}</h3>
        {fresh.length > 1 && (
          <Button look="primary" disabled={isPending} onClick={() => mutate(["apply_cards", fresh])}>
            {words.applyAll}
          </Button>
        )}
      </div>
      {fresh.length > 1 && <p className="dim small">{words.hint}</p>}
      {error && <ErrorNotice error={error} />}
      {cards.map((card) => (
        <Card key={card.id} card={card} latest={latest} busy={isPending} onAct={(verb) => mutate([verb, [card]])} />
      ))}
    </section>
  );
}

interface Props {
  card: EditCard;
  latest: number;
  busy: boolean;
  onAct: (verb: Verb) => void;
}

function Card({ card: { revision, summary, diff }, latest, busy, onAct }: Props) {
  const stale = revision !== latest;
  const name = spellOut(summary);
  return (
    <article className="edit-card" aria-label={words.one(name)} data-stale={stale}>
      <div className="beside">
        <h4 className="spacer">
          <ShownText text={summary} />
        </h4>
        {stale && (
          <span className="tag" data-tone="warning">
            {words.staleTag}
          </span>
        )}
        {/* The second half of a double click would land on the card that has taken this one's place. */}
        <Button
          look="quiet"
          aria-label={words.dismissOne(name)}
          disabled={busy}
          onClick={(event) => event.detail > 1 || onAct("dismiss_cards")}
        >
          {t.common.dismiss}
        </Button>
        <Button aria-label={words.applyOne(name)} disabled={busy || stale} onClick={() => onAct("apply_cards")}>
          {words.apply}
        </Button>
      </div>
      {stale && <p className="dim small">{words.stale(revision, latest)}</p>}
      <Scroller className="edit-card-diff" label={words.diff(name)}>
        <DiffView diff={diff} path="plan.yaml" />
      </Scroller>
    </article>
  );
}
