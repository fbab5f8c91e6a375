import { lazy, Suspense, useState } from "react";
import { Button } from "../../components/Button";
import { CheckIcon } from "../../components/CheckIcon";
import type { Place } from "../../generated/api";
import { t } from "../../messages";
import { useReceipts } from "../../state/receipts";
import "./receipts.css";

const ReceiptPopover = lazy(() => import("./ReceiptPopover"));

/** What the checks say of the workspace as it is now. It opens into their receipts. */
export function ReceiptBadge({ place }: { place: Place }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const receipts = useReceipts(place.workspace);
  if (!receipts) return null;
  const status = receipts.error ? "notRun" : receipts.status;
  const label = receipts.error ? t.receipts.unknown : t.receipts.summary[status];
  return (
    <>
      <Button
        look="quiet"
        className="receipt-badge"
        data-status={status}
        aria-label={label}
        title={label}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
      >
        <CheckIcon status={status} />
        <span className="receipt-words">{label}</span>
      </Button>
      <Suspense>
        {anchor && <ReceiptPopover place={place} receipts={receipts} anchor={anchor} onClose={() => setAnchor(null)} />}
      </Suspense>
    </>
  );
}
