import { type ReactNode, useId } from "react";
import { ShownText } from "../../components/ShownText";
import type { FileId, RewindFile, RewindPreview, Shown } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import type { Choices } from "./choices";

interface Props {
  preview: RewindPreview;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

/** What needs a decision comes first. */
export function RewindFiles({ preview: { files, omittedFiles, uncovered }, choices, onChange }: Props) {
  const choose = (id: FileId, choice: Choices[FileId]) => onChange({ ...choices, [id]: choice });
  const mergeable = files.filter(({ conflict }) => !conflict);
  return (
    <>
      {files.length === 0 && <p className="dim">{t.rewind.filesStay}</p>}
      <Section title={t.rewind.conflicts} hint={t.rewind.conflictsHint}>
        {files
          .filter(({ conflict }) => conflict)
          .map((file) => (
            <ConflictRow
              key={file.id}
              file={file}
              choice={choices[file.id]}
              onChoose={(choice) => choose(file.id, choice)}
            />
          ))}
      </Section>
      <Section title={t.rewind.probable} hint={t.rewind.probableHint}>
        {mergeable
          .filter(({ probable }) => probable)
          .map(({ id, path, change }) => (
            <li key={id}>
              <label className="beside">
                <input
                  type="checkbox"
                  aria-label={t.rewind.takeBack(spellOut(path))}
                  checked={choices[id] !== "keep"}
                  onChange={({ target }) => choose(id, target.checked ? undefined : "keep")}
                />
                <Line path={path} note={choices[id] === "keep" ? t.rewind.kept : t.rewind.effect[change]} />
              </label>
            </li>
          ))}
      </Section>
      <Section title={t.rewind.certain}>
        {mergeable
          .filter(({ probable }) => !probable)
          .map(({ id, path, change }) => (
            <li key={id} className="beside">
              <Line path={path} note={t.rewind.effect[change]} />
            </li>
          ))}
      </Section>
      {omittedFiles > 0 && <p className="dim small">{t.rewind.omitted(omittedFiles)}</p>}
      <Section title={t.rewind.uncovered} hint={t.rewind.uncoveredHint}>
        {uncovered.map(({ path, reason }) => (
          <li key={`${reason}:${path}`} className="beside">
            <Line path={path} note={t.rewind.reason[reason]} />
          </li>
        ))}
      </Section>
    </>
  );
}

function Section({ title, hint, children }: { title: string; hint?: string; children: ReactNode[] }) {
  if (children.length === 0) return null;
  return (
    <div className="dialog-section">
      <h3>
        {title} <span className="dim">{t.units.number(children.length)}</span>
      </h3>
      {hint && <p className="dim small">{hint}</p>}
      <ul className="rows" aria-label={title}>
        {children}
      </ul>
    </div>
  );
}

function Line({ path, note }: { path: Shown; note: string }) {
  return (
    <>
      <span className="spacer mono">
        <ShownText text={path} />
      </span>
      <span className="dim small">{note}</span>
    </>
  );
}

interface ConflictProps {
  file: RewindFile;
  choice: Choices[FileId];
  onChoose: (choice: Choices[FileId]) => void;
}

function ConflictRow({ file: { path, change, conflict, probable }, choice, onChoose }: ConflictProps) {
  const name = useId();
  const offered = conflict === "blocked" ? (["keep"] as const) : (["keep", "overwrite"] as const);
  return (
    <li className="rewind-conflict">
      <div className="beside">
        <Line
          path={path}
          note={choice === "keep" || conflict === "blocked" ? t.rewind.kept : t.rewind.effect[change]}
        />
      </div>
      <fieldset aria-label={t.rewind.choiceFor(spellOut(path))}>
        <p className="spacer dim small">
          {conflict && t.rewind.conflict[conflict]} {probable && t.rewind.duringCommand}
        </p>
        {offered.map((one) => (
          <label key={one} className="beside">
            <input type="radio" name={name} checked={choice === one} onChange={() => onChoose(one)} />
            {t.rewind.choice[one]}
          </label>
        ))}
      </fieldset>
    </li>
  );
}
