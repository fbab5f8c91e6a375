import { Play, Plus } from "lucide-react";
import { useState } from "react";
import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { ErrorNotice, Notice } from "../../components/Notice";
import { PopoverPopup } from "../../components/PopoverPopup";
import { RevealInvisible } from "../../components/ShownText";
import type { Place, Receipts, Shown } from "../../generated/api";
import { t } from "../../messages";
import { openDialog } from "../../state/dialogs";
import { currentPlace } from "../../state/navigation";
import { rewatchReceipts } from "../../state/receipts";
import { runChecks } from "../../state/sending";
import { CheckForm } from "./CheckForm";
import { CheckRow } from "./CheckRow";
import { Suggestions } from "./Suggestions";

interface Props {
  place: Place;
  receipts: Receipts;
  anchor: HTMLElement;
  onClose: () => void;
}

export default function ReceiptPopover({ place: { workspace, thread }, receipts, anchor, onClose }: Props) {
  const { status, checks, verifications, suggestions, untrusted, error } = receipts;
  const [adding, setAdding] = useState(false);

  function run(name?: Shown) {
    onClose();
    void runChecks(thread, name);
  }

  function reviewTrust() {
    const project = currentPlace()?.project;
    onClose();
    if (project) openDialog({ type: "trust", project });
  }

  return (
    <PopoverPopup label={t.receipts.title} className="receipts" anchor={anchor} onClose={onClose}>
      <div className="beside">
        <div className="spacer">
          <h2>{t.receipts.title}</h2>
          {!error && <p className="dim small">{checks.length > 0 ? t.receipts.meaning[status] : t.receipts.none}</p>}
        </div>
        {checks.length > 0 && (
          <Button look="primary" onClick={() => run()}>
            <Play />
            {t.receipts.runAll}
          </Button>
        )}
      </div>
      {error && (
        <ErrorNotice error={error}>
          <Button onClick={rewatchReceipts}>{t.common.tryAgain}</Button>
        </ErrorNotice>
      )}
      {untrusted && (
        <Notice tone="warning" text={t.receipts.untrusted}>
          {!isRemote() && <Button onClick={reviewTrust}>{t.trust.review}</Button>}
        </Notice>
      )}
      <RevealInvisible value={true}>
        {checks.length > 0 && (
          <ul className="rows" aria-label={t.receipts.title}>
            {checks.map((check) => (
              <CheckRow key={check.name} workspace={workspace} check={check} onRun={() => run(check.name)} />
            ))}
          </ul>
        )}
        {verifications.length > 0 && (
          <>
            <div>
              <h3>{t.evidence.verifications}</h3>
              <p className="dim small">{t.evidence.verificationsHint}</p>
            </div>
            <ul className="rows" aria-label={t.evidence.verifications}>
              {verifications.map((check) => (
                <CheckRow key={check.name} workspace={workspace} check={check} keepable onRun={() => run(check.name)} />
              ))}
            </ul>
          </>
        )}
        {suggestions.length > 0 && !isRemote() && <Suggestions workspace={workspace} suggestions={suggestions} />}
      </RevealInvisible>
      {adding ? (
        <CheckForm workspace={workspace} checks={checks} onEnd={() => setAdding(false)} />
      ) : (
        !isRemote() && (
          <Button look="quiet" className="receipts-add" onClick={() => setAdding(true)}>
            <Plus />
            {t.receipts.addOwn}
          </Button>
        )
      )}
    </PopoverPopup>
  );
}
