import { useState } from "react";
import { Failed, Loading } from "../../components/Empty";
import { Meter } from "../../components/Meter";
import { Select } from "../../components/Select";
import type { NoteScope, Project, ProjectId, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useLatest } from "../../state/latest";
import { useOverview } from "../../state/overview";
import { NewNote } from "./NewNote";
import { NoteRow } from "./NoteRow";
import "./notes.css";

/** `project` is the one it opens with. The thread's notes are listed only with its own project's. */
export default function MemorySettings({ project: open, thread }: { project: Project; thread: ThreadId | null }) {
  const words = t.notes;
  const projects = useOverview((overview) => overview.projects);
  const [project, setProject] = useState<ProjectId>(open.id);
  const place = { project, thread: project === open.id ? thread : null };
  const { update: memory, error, retry } = useLatest("watch_memory", place);
  const scopes: NoteScope[] = place.thread ? ["thread", "project", "user"] : ["project", "user"];
  const options = projects.map(({ id, name }) => ({ value: id, label: name }));

  return (
    <>
      <section>
        <div className="beside">
          <p className="spacer dim">{words.intro}</p>
          <Select label={t.permissions.project} options={options} value={project} onChange={setProject} />
        </div>
        <NewNote place={place} scopes={scopes} />
      </section>
      {error ? (
        <Failed title={words.failed} error={error} onRetry={retry} />
      ) : memory ? (
        <section>
          <div className="notes-budget">
            <Meter label={words.budget} kind="limit" value={memory.tokens} max={memory.budgetTokens} />
            <span className="dim small">{words.tokens(memory.tokens, memory.budgetTokens)}</span>
          </div>
          {scopes.map((scope) => {
            const notes = memory.notes.filter((note) => note.scope === scope);
            return (
              <section key={scope} className="dialog-section" aria-label={words.scope[scope]}>
                <h3>{words.scope[scope]}</h3>
                {notes.length === 0 ? (
                  <p className="rows dim">{words.none}</p>
                ) : (
                  <ul className="rows">
                    {notes.map((note) => (
                      <NoteRow key={note.id} place={place} note={note} />
                    ))}
                  </ul>
                )}
              </section>
            );
          })}
        </section>
      ) : (
        <Loading />
      )}
    </>
  );
}
