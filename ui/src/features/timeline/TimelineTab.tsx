import { History } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { Empty, Failed, Loading } from "../../components/Empty";
import { ErrorNotice, Notice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { useNow } from "../../components/useNow";
import type { Checkpoint, CheckpointId, Place, Timeline } from "../../generated/api";
import { t } from "../../messages";
import { openReview } from "../../state/review";
import { rewatchTimeline, useTimeline } from "../../state/timeline";
import { CheckpointRow } from "./CheckpointRow";
import { groupByPrompt, nameOf } from "./groups";
import { PromptHeading } from "./PromptHeading";
import { SaveCheckpoint } from "./SaveCheckpoint";
import "./timeline.css";

export default function TimelineTab({ place }: { place: Place }) {
  const timeline = useTimeline(place);
  if (!timeline) return <Loading />;
  const { checkpoints, error } = timeline;
  if (error && checkpoints.length === 0)
    return <Failed title={t.timeline.failed} error={error} onRetry={rewatchTimeline} />;
  return (
    <>
      <div className="timeline-head">
        <SaveCheckpoint place={place} />
        {error && <ErrorNotice error={error} />}
      </div>
      {checkpoints.length > 0 ? (
        <Checkpoints key={place.thread} place={place} timeline={timeline} />
      ) : (
        <Empty icon={History} title={t.timeline.empty} hint={t.timeline.emptyHint} />
      )}
    </>
  );
}

function Checkpoints({ place, timeline: { checkpoints, omitted } }: { place: Place; timeline: Timeline }) {
  const now = useNow();
  const [chosen, choose] = useState<CheckpointId>();
  const base = checkpoints.find(({ id, expired }) => id === chosen && !expired);

  function compare(other: Checkpoint) {
    if (!base) return choose(other.id);
    const [from, to] = checkpoints.filter((one) => one === base || one === other);
    choose(undefined);
    if (from && to) openReview({ type: "checkpoints", from: from.id, to: to.id });
  }

  return (
    <>
      {base && (
        <div className="timeline-head">
          <Notice tone="note" text={t.timeline.comparing(nameOf(base))}>
            <Button autoFocus onClick={() => choose(undefined)}>
              {t.common.cancel}
            </Button>
          </Notice>
        </div>
      )}
      <Scroller className="timeline" label={t.timeline.list}>
        {groupByPrompt(checkpoints).map(({ key, prompt, checkpoints: own }) => (
          <div key={key} className="timeline-group">
            <PromptHeading place={place} prompt={prompt} />
            <ol>
              {own.map((checkpoint) => (
                <CheckpointRow
                  key={checkpoint.id}
                  place={place}
                  checkpoint={checkpoint}
                  now={now}
                  comparedWith={base?.id}
                  onCompare={() => compare(checkpoint)}
                />
              ))}
            </ol>
          </div>
        ))}
        {omitted > 0 && <p className="dim small">{t.timeline.omitted(omitted)}</p>}
      </Scroller>
    </>
  );
}
