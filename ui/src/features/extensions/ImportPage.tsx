import { useMutation, useQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Empty, Failed, Loading } from "../../components/Empty";
import { ErrorNotice, Notice } from "../../components/Notice";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import type { Importable, ImportId, OtherAgent } from "../../generated/api";
import { t } from "../../messages";
import { refreshAccess } from "../../state/access";
import { dismissImportOffer, importQuery } from "../../state/importOffer";

const AGENTS = Object.keys(t.importing.from) as OtherAgent[];

export function ImportPage() {
  const { data, error, refetch } = useQuery(importQuery);
  const [unticked, setUnticked] = useState<ImportId[]>([]);
  const importing = useMutation({
    // A failure often means that the list was old.
    mutationFn: (items: ImportId[]) => call("import_settings", { items }).finally(() => refetch()),
    onSuccess() {
      dismissImportOffer();
      void refreshAccess();
    },
  });
  const entries = error ? undefined : data;
  const possible = entries?.filter(({ problem }) => problem === null).map(({ id }) => id) ?? [];
  const chosen = possible.filter((id) => !unticked.includes(id));
  const tick = (id: ImportId, on: boolean) =>
    setUnticked(on ? unticked.filter((one) => one !== id) : [...unticked, id]);

  return (
    <section>
      <div>
        <h2>{t.extensions.pages.import}</h2>
        <p className="dim">{t.importing.about}</p>
      </div>
      {error && <Failed title={t.importing.failed} error={error} onRetry={refetch} />}
      {!error && !entries && <Loading />}
      {entries?.length === 0 && <Empty icon={Download} title={t.importing.none} hint={t.importing.noneHint} />}
      {AGENTS.map((agent) => {
        const own = entries?.filter(({ from }) => from === agent) ?? [];
        if (own.length === 0) return null;
        return (
          <div key={agent} className="dialog-section">
            <h3>{t.importing.from[agent]}</h3>
            <ul className="rows" aria-label={t.importing.from[agent]}>
              {own.map((entry) => (
                <Entry key={entry.id} entry={entry} ticked={chosen.includes(entry.id)} onTick={tick} />
              ))}
            </ul>
          </div>
        );
      })}
      {importing.error && <ErrorNotice error={importing.error} />}
      {importing.isSuccess && <Notice tone="note" text={t.importing.done(importing.variables.length)} />}
      {possible.length > 0 && (
        <div className="beside">
          <p className="spacer dim small">{t.importing.chosen(chosen.length, possible.length)}</p>
          <Button look="quiet" onClick={() => setUnticked(chosen.length > 0 ? possible : [])}>
            {chosen.length > 0 ? t.importing.chooseNone : t.importing.chooseAll}
          </Button>
          <Button
            look="primary"
            disabled={chosen.length === 0 || importing.isPending}
            onClick={() => importing.mutate(chosen)}
          >
            {t.importing.action}
          </Button>
        </div>
      )}
    </section>
  );
}

interface EntryProps {
  entry: Importable;
  ticked: boolean;
  onTick: (id: ImportId, on: boolean) => void;
}

function Entry({ entry: { id, kind, text, hasSecrets, problem }, ticked, onTick }: EntryProps) {
  return (
    <li className="extension">
      <label className="beside">
        <input
          type="checkbox"
          checked={ticked}
          disabled={problem !== null}
          onChange={({ target }) => onTick(id, target.checked)}
        />
        <span className="spacer mono exact">
          <RevealInvisible value={true}>
            <ShownText text={text} />
          </RevealInvisible>
        </span>{" "}
        <span className="tag">{t.importing.kind[kind]}</span>
      </label>
      {hasSecrets && problem === null && <p className="dim small">{t.importing.secrets}</p>}
      {problem !== null && (
        <p className="extension-problem small">
          <ShownText text={t.importing.cannot(problem)} />
        </p>
      )}
    </li>
  );
}
