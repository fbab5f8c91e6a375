import { ChevronDown } from "lucide-react";
import { lazy } from "../../components/lazy";
import { PopoverButton } from "../../components/PopoverButton";
import type { Shown } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import type { Answering } from "./useAnswer";

const RememberPopover = lazy(() => import("./RememberPopover"));

/** The button saves nothing itself. It shows the rules, and asks where and for how long they hold. */
export function AlwaysAllow({ rules, answering: { ready, answer } }: { rules: Shown[]; answering: Answering }) {
  return (
    <PopoverButton
      className="select"
      title={spellOut(rules.join("\n"))}
      disabled={!ready}
      popover={(anchored) => (
        <RememberPopover
          rules={rules}
          {...anchored}
          onAnswer={(chosen) => {
            anchored.onClose();
            answer(chosen);
          }}
        />
      )}
    >
      {t.remember.open}
      <ChevronDown />
    </PopoverButton>
  );
}
