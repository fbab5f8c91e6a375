import { ChevronDown } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Button } from "../../components/Button";
import type { Shown } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import type { Answering } from "./useAnswer";

const RememberPopover = lazy(() => import("./RememberPopover"));

/** The button saves nothing itself. It shows the rules, and asks where and for how long they hold. */
export function AlwaysAllow({ rules, answering: { ready, answer } }: { rules: Shown[]; answering: Answering }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  return (
    <>
      <Button
        className="select"
        title={spellOut(rules.join("\n"))}
        disabled={!ready}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
      >
        {t.remember.open}
        <ChevronDown />
      </Button>
      <Suspense>
        {anchor && (
          <RememberPopover
            rules={rules}
            anchor={anchor}
            onAnswer={(chosen) => {
              setAnchor(null);
              answer(chosen);
            }}
            onClose={() => setAnchor(null)}
          />
        )}
      </Suspense>
    </>
  );
}
