import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Failed, Loading } from "../../components/Empty";
import { Meter } from "../../components/Meter";
import { ShownText } from "../../components/ShownText";
import type { ProjectStorage } from "../../generated/api";
import { t } from "../../messages";
import { byteSize } from "../../text/quantities";
import { spellOut } from "../../text/spans";
import { Caps } from "./Caps";
import { CleanDialog } from "./CleanDialog";
import "./storage.css";

export default function StorageSettings() {
  const { data, error, refetch } = useQuery({ queryKey: ["storage"], queryFn: () => call("storage", null), gcTime: 0 });
  const [cleaning, setCleaning] = useState<ProjectStorage>();
  if (error) {
    return (
      <section>
        <Failed title={t.storage.failed} error={error} onRetry={refetch} />
      </section>
    );
  }
  if (!data) return <Loading />;
  return (
    <>
      <section>
        <div>
          <h2>{t.storage.use}</h2>
          <p className="dim small">{t.storage.useHint}</p>
        </div>
        {data.projects.length === 0 ? (
          <p className="rows dim">{t.storage.none}</p>
        ) : (
          <ul className="rows" aria-label={t.storage.use}>
            {data.projects.map((use) => (
              <li key={use.project} className="beside storage-project">
                <div className="spacer">
                  <ShownText text={use.name} />
                  <p className="dim small">{t.storage.facts(byteSize(use.bytes), use.checkpoints, use.archived)}</p>
                </div>
                <Meter
                  kind="limit"
                  label={t.storage.share(spellOut(use.name))}
                  value={use.bytes}
                  max={data.maxProjectMb * 1024 ** 2}
                />
                <Button aria-label={t.storage.cleanOne(spellOut(use.name))} onClick={() => setCleaning(use)}>
                  {t.storage.clean}
                </Button>
              </li>
            ))}
          </ul>
        )}
        {cleaning && <CleanDialog use={cleaning} onChanged={refetch} onClose={() => setCleaning(undefined)} />}
      </section>
      <Caps saved={data} onChanged={refetch} />
    </>
  );
}
