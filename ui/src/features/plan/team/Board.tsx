import { useQuery } from "@tanstack/react-query";
import { FileText } from "lucide-react";
import { useState } from "react";
import { call } from "../../../bridge/call";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Failed, Loading } from "../../../components/Empty";
import { Scroller } from "../../../components/Scroller";
import { ShownText } from "../../../components/ShownText";
import { useNow } from "../../../components/useNow";
import type { Deliverable, OfDeliverable, ThreadId } from "../../../generated/api";
import { t } from "../../../messages";
import { ago, byteSize } from "../../../text/quantities";
import { spellOut } from "../../../text/spans";
import { Prose } from "../Prose";

export function Board({ thread, deliverables }: { thread: ThreadId; deliverables: Deliverable[] }) {
  const now = useNow();
  const [reading, read] = useState<OfDeliverable>();
  const newest = [...new Map(deliverables.map((one) => [one.name, one])).values()];
  return (
    <>
      <h4>{t.team.board}</h4>
      <ul className="rows" aria-label={t.team.board}>
        {newest.map(({ name, author, at, bytes }) => (
          <li key={name} className="plan-line deliverable">
            <FileText className="dim" />
            <div className="spacer truncate">
              <ShownText text={name} />
              <div className="dim small truncate">
                {[t.team.role[author], byteSize(bytes), ago(now - at)].join(" · ")}
              </div>
            </div>
            {deliverables
              .filter((one) => one.name === name)
              .map(({ version }) => (
                <Button
                  key={version}
                  aria-label={t.team.read(spellOut(name), version)}
                  onClick={() => read({ thread, name, version })}
                >
                  {t.team.version(version)}
                </Button>
              ))}
          </li>
        ))}
      </ul>
      {reading && <Reader of={reading} onClose={() => read(undefined)} />}
    </>
  );
}

function Reader({ of, onClose }: { of: OfDeliverable; onClose: () => void }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["deliverable", of],
    queryFn: () => call("read_deliverable", of),
    gcTime: 0,
  });
  const title = t.team.read(spellOut(of.name), of.version);
  return (
    <Dialog title={title} size="wide" onClose={onClose}>
      {error ? (
        <Failed title={t.team.readFailed} error={error} onRetry={refetch} />
      ) : data === undefined ? (
        <Loading />
      ) : (
        <Scroller className="plan" label={title}>
          <Prose text={data} />
        </Scroller>
      )}
    </Dialog>
  );
}
