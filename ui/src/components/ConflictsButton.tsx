import { TriangleAlert } from "lucide-react";
import { t } from "../messages";
import { type Conflicts, conflictCount, conflictSummary } from "../text/conflicts";
import { spellOut } from "../text/spans";
import { lazy } from "./lazy";
import { PopoverButton } from "./PopoverButton";
import { ShownText } from "./ShownText";
import "./conflicts.css";

const ConflictsPopover = lazy(() => import("./ConflictsPopover"));

/** A worktree's conflicts, or why they are unknown, with the details a press away. A brief one only counts them. */
export function ConflictsButton({ worktree, brief = false }: { worktree: Conflicts; brief?: boolean }) {
  const { conflicts, error } = worktree;
  const summary = conflictSummary(worktree);
  const label = error ? t.merging.unknown : t.merging.conflicts.label(spellOut(summary));
  const text = brief ? t.merging.conflicts.files(conflictCount(worktree)) : summary;
  if (!error && conflicts.length === 0) return null;

  return (
    <PopoverButton
      look="quiet"
      className="conflicts-button"
      data-unknown={error !== null}
      title={label}
      aria-label={brief && !error ? `${label}. ${text}` : label}
      popover={(anchored) => <ConflictsPopover worktree={worktree} {...anchored} />}
    >
      <TriangleAlert />
      <span className="truncate">
        <ShownText text={error ? t.merging.unknown : text} />
      </span>
    </PopoverButton>
  );
}
