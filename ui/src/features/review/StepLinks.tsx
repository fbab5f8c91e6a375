import { Fragment } from "react";
import { Link } from "../../components/Link";
import { ShownText } from "../../components/ShownText";
import type { ItemId, StepLink, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { openHit } from "../../state/search";

function showItem(thread: ThreadId, item: ItemId): void {
  void openHit({ thread, item });
}

/** Where a hunk came from. Steps that worked on the same message name it once. */
export function StepLinks({ thread, steps }: { thread: ThreadId; steps: StepLink[] }) {
  return (
    <div className="hunk-steps" data-several={steps.length > 1 || undefined}>
      {steps.map(({ checkpoint, item, prompt }, index) => (
        <Fragment key={checkpoint}>
          <Link className="hunk-step" title={t.review.stepHint} onOpen={() => showItem(thread, item)}>
            {t.review.step(index)}
          </Link>
          {prompt && prompt.item !== steps[index + 1]?.prompt?.item && (
            <Link className="truncate" title={t.review.promptHint} onOpen={() => showItem(thread, prompt.item)}>
              <ShownText text={t.review.prompt(prompt.text)} />
            </Link>
          )}
        </Fragment>
      ))}
    </div>
  );
}
