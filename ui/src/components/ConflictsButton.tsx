import { TriangleAlert } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { t } from "../messages";
import { type Conflicts, conflictCount, conflictSummary } from "../text/conflicts";
import { spellOut } from "../text/spans";
import { Button } from "./Button";
import { ShownText } from "./ShownText";
import "./conflicts.css";

const ConflictsPopover = lazy(() => import("./ConflictsPopover"));

/** A worktree's conflicts, or why they are unknown, with the details a press away. A brief one only counts them. */
export function ConflictsButton({ worktree, brief = false }: { worktree: Conflicts; brief?: boolean }) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const { conflicts, error } = worktree;
  const summary = conflictSummary(worktree);
  const label = error ? t.merging.unknown : t.merging.conflicts.label(spellOut(summary));
  const text = brief ? t.merging.conflicts.files(conflictCount(worktree)) : summary;
  if (!error && conflicts.length === 0) return null;

  return (
    <>
      <Button
        look="quiet"
        className="conflicts-button"
        data-unknown={error !== null}
        title={label}
        aria-label={brief && !error ? `${label}. ${text}` : label}
        aria-haspopup="dialog"
        aria-expanded={anchor !== null}
        onClick={(event) => setAnchor(anchor ? null : event.currentTarget)}
      >
        <TriangleAlert />
        <span className="truncate">
          <ShownText text={error ? t.merging.unknown : text} />
        </span>
      </Button>
      <Suspense>
        {anchor && <ConflictsPopover worktree={worktree} anchor={anchor} onClose={() => setAnchor(null)} />}
      </Suspense>
    </>
  );
}
