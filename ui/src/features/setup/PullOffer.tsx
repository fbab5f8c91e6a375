import { Download } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "../../components/Button";
import { Meter } from "../../components/Meter";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { ProviderId, Shown } from "../../generated/api";
import { t } from "../../messages";
import { cancelPull, startPull, usePull } from "../../state/pull";
import { byteSize } from "../../text/quantities";
import { restoreSpans, spellOut } from "../../text/spans";

/** Offers to download a model for an Ollama server that has none which calls tools. */
export function PullOffer({ provider, offer }: { provider: ProviderId; offer: Shown }) {
  const pull = usePull((state) => state.pull);
  const [text, setText] = useState(spellOut(pull?.name ?? offer));
  const name = restoreSpans(text.trim());
  const working = pull?.progress.type === "working" ? pull.progress : undefined;
  const start = () => name !== "" && startPull(provider, name);

  useEffect(() => {
    usePull.setState({ watched: true });
    return () => usePull.setState({ watched: false });
  }, []);

  return (
    <>
      <p className="dim">{t.pull.offer}</p>
      <div className="setup-row">
        <TextField
          label={t.pull.field}
          value={text}
          readOnly={working !== undefined}
          onChange={setText}
          onEnter={start}
        />
        {working ? (
          <Button aria-label={t.pull.cancel} onClick={cancelPull}>
            {t.common.cancel}
          </Button>
        ) : (
          <Button look="primary" disabled={name === ""} onClick={start}>
            <Download />
            {t.pull.start}
          </Button>
        )}
      </div>
      {working && (
        <>
          <Meter
            kind="progress"
            label={t.pull.progress(text)}
            value={working.completedBytes}
            max={working.totalBytes}
          />
          <p className="setup-row dim small">
            <span className="spacer truncate" role="status">
              <ShownText text={working.status} />
            </span>
            {working.totalBytes > 0 && t.pull.amount(byteSize(working.completedBytes), byteSize(working.totalBytes))}
          </p>
        </>
      )}
      {pull?.progress.type === "failed" && <ErrorNotice error={pull.progress.error} />}
    </>
  );
}
