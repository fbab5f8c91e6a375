import { Button } from "../../components/Button";
import { Link } from "../../components/Link";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { Merge } from "../../generated/api";
import { t } from "../../messages";
import { openAnyThread } from "../../state/anyThread";
import { openHiddenThread } from "../../state/hiddenThread";
import { hasFailed, isUnderWay, sendBack } from "../../state/merges";
import { usePending } from "../../state/pending";
import { attempt } from "../../state/toasts";
import { spellOut } from "../../text/spans";
import { MergeIcon } from "./MergeIcon";

export function MergeRow({ merge }: { merge: Merge }) {
  const words = t.merging.queue;
  const { id, thread, state, error, log, commit } = merge;
  const title = spellOut(merge.title);
  const sending = usePending("sendBack", id);
  const underWay = isUnderWay(state);

  return (
    <li>
      <div className="beside">
        <MergeIcon state={state} />
        <Link className="truncate" title={title} onOpen={() => openAnyThread(thread)}>
          <ShownText text={merge.title} />
        </Link>
        <span className="merge-state" data-failed={hasFailed(state)} aria-live="polite">
          <ShownText text={state === "merged" && commit ? words.mergedAs(commit) : t.merging.state[state]} />
        </span>
        {state === "merged" && !log && <span className="tag">{words.unchecked}</span>}
        <span className="spacer" />
        {log && (
          <Button look="quiet" aria-label={words.showChecksOf(title)} onClick={() => openHiddenThread(log)}>
            {words.showChecks}
          </Button>
        )}
        {(state === "conflict" || state === "checksFailed") && (
          <Button
            look="primary"
            title={words.sendBackHint}
            aria-label={words.sendBackOne(title)}
            aria-disabled={sending}
            onClick={() => sendBack(merge)}
          >
            {sending ? words.sending : words.sendBack}
          </Button>
        )}
        <Button
          aria-label={underWay ? words.cancelOne(title) : words.clearOne(title)}
          disabled={state === "moving" || sending}
          onClick={({ detail }) => detail < 2 && attempt("clear_merge", { merge: id })}
        >
          {underWay ? t.common.cancel : words.clear}
        </Button>
      </div>
      {error && <ErrorNotice error={error} />}
    </li>
  );
}
