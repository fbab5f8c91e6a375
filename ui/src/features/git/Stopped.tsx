import { useMutation } from "@tanstack/react-query";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { Place } from "../../generated/api";
import { t } from "../../messages";
import { openDialog } from "../../state/dialogs";
import type { Repository } from "../../state/git";
import { previewGit } from "../../state/gitRuns";
import { askAgent } from "../../state/sending";
import { spellOut } from "../../text/spans";

/** An operation that has stopped halfway. A stash can leave conflicts with no operation. */
export function Stopped({ place, git: { operation, conflicts } }: { place: Place; git: Repository }) {
  const ask = useMutation({ mutationFn: () => askAgent(t.conflict.request(operation, conflicts)) });
  const title = operation ? t.git.operation[operation] : t.conflict.list;
  const resumable = operation !== null && operation !== "bisect";
  return (
    <section className="git-stopped" aria-label={title}>
      <div>
        <h3>{title}</h3>
        {operation !== "bisect" && (
          <p className="dim small" role="status">
            {conflicts.length > 0 ? t.git.unresolved(conflicts.length) : t.git.resolved}
          </p>
        )}
      </div>
      {conflicts.length > 0 && (
        <ul className="rows" aria-label={t.conflict.list}>
          {conflicts.map((path) => (
            <li key={path} className="beside">
              <span className="spacer mono">
                <ShownText text={path} />
              </span>
              <Button
                aria-label={t.conflict.resolveOne(spellOut(path))}
                onClick={() => openDialog({ type: "conflict", place, path })}
              >
                {t.conflict.resolve}
              </Button>
            </li>
          ))}
        </ul>
      )}
      <div className="git-buttons">
        {resumable && (
          <Button
            look="primary"
            disabled={conflicts.length > 0}
            onClick={() => previewGit(place, { type: "continue" })}
          >
            {t.git.continue}
          </Button>
        )}
        {resumable && operation !== "merge" && (
          <Button onClick={() => previewGit(place, { type: "skip" })}>{t.git.skip}</Button>
        )}
        {operation && <Button onClick={() => previewGit(place, { type: "abort" })}>{t.git.abort}</Button>}
        {conflicts.length > 0 && (
          <Button aria-disabled={ask.isPending} onClick={() => ask.isPending || ask.mutate()}>
            {t.conflict.ask}
          </Button>
        )}
      </div>
      {ask.error && <ErrorNotice error={ask.error} />}
    </section>
  );
}
