import { CheckIcon } from "../../components/CheckIcon";
import { lazy } from "../../components/lazy";
import { PopoverButton } from "../../components/PopoverButton";
import type { Place } from "../../generated/api";
import { t } from "../../messages";
import { useReceipts } from "../../state/receipts";
import "./receipts.css";

const ReceiptPopover = lazy(() => import("./ReceiptPopover"));

/** What the checks say of the workspace as it is now. It opens into their receipts. */
export function ReceiptBadge({ place }: { place: Place }) {
  const receipts = useReceipts(place.workspace);
  if (!receipts) return null;
  const status = receipts.error ? "notRun" : receipts.status;
  const label = receipts.error ? t.receipts.unknown : t.receipts.summary[status];
  return (
    <PopoverButton
      look="quiet"
      className="receipt-badge"
      data-status={status}
      aria-label={label}
      title={label}
      popover={(anchored) => <ReceiptPopover place={place} receipts={receipts} {...anchored} />}
    >
      <CheckIcon status={status} />
      <span className="receipt-words">{label}</span>
    </PopoverButton>
  );
}
