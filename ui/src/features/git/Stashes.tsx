import { Archive, ArchiveRestore, Copy, Trash2 } from "lucide-react";
import { Empty } from "../../components/Empty";
import { MenuItem } from "../../components/MenuItem";
import type { CommitId, CommitRow, Place } from "../../generated/api";
import { t } from "../../messages";
import { previewGit } from "../../state/gitRuns";
import { openReview } from "../../state/review";
import { spellOut } from "../../text/spans";
import { ActionField } from "./ActionField";
import { commitFacts, GitRow } from "./GitRow";

export function Stashes({ place, stashes }: { place: Place; stashes: CommitRow[] }) {
  const itemsFor = (stash: CommitId) => (
    <>
      <MenuItem
        icon={Copy}
        label={t.git.applyStash}
        onSelect={() => previewGit(place, { type: "applyStash", stash, pop: false })}
      />
      <MenuItem
        icon={ArchiveRestore}
        label={t.git.popStash}
        onSelect={() => previewGit(place, { type: "applyStash", stash, pop: true })}
      />
      <MenuItem
        icon={Trash2}
        label={t.git.dropStash}
        onSelect={() => previewGit(place, { type: "dropStash", stash })}
      />
    </>
  );
  return (
    <>
      {/* A new stash empties the field. */}
      <ActionField
        key={stashes[0]?.id}
        label={t.git.stashField}
        button={t.git.stash}
        onSubmit={(message) => previewGit(place, { type: "stash", message })}
      />
      {stashes.length === 0 ? (
        <Empty icon={Archive} title={t.git.noStashes} hint={t.git.noStashesHint} />
      ) : (
        <ul className="rows" aria-label={t.git.views.stashes}>
          {stashes.map((stash) => (
            <GitRow
              key={stash.id}
              title={stash.subject}
              facts={commitFacts(stash)}
              menu={{ label: t.git.stashActions(spellOut(stash.subject)), items: itemsFor(stash.id) }}
              onOpen={() => openReview({ type: "commit", commit: stash.id })}
            />
          ))}
        </ul>
      )}
    </>
  );
}
