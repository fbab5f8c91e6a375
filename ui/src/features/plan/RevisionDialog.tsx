import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Dialog } from "../../components/Dialog";
import { Failed, Loading } from "../../components/Empty";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { OfRevision } from "../../generated/api";
import { t } from "../../messages";
import { Directions } from "./Directions";
import { Prose } from "./Prose";

export function RevisionDialog({ thread, revision, onClose }: OfRevision & { onClose: () => void }) {
  const [chosen, choose] = useState(0);
  const { data, error, refetch } = useQuery({
    queryKey: ["planRevision", thread, revision],
    queryFn: () => call("plan_revision", { thread, revision }),
    gcTime: 0,
  });
  const title = t.plans.revision(revision);
  return (
    <Dialog title={title} size="medium" onClose={onClose}>
      {error ? (
        <Failed title={t.plans.revisions.failed} error={error} onRetry={refetch} />
      ) : data ? (
        <Scroller className="plan" label={title}>
          <h3>
            <ShownText text={data.title} />
          </h3>
          <Prose text={data.summary} />
          <Directions directions={data.directions} chosen={chosen} onChoose={choose} />
        </Scroller>
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}
