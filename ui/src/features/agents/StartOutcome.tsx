import { Button } from "../../components/Button";
import { ErrorNotice, Notice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import { t } from "../../messages";
import { fixFor } from "../../state/fixes";
import { useStartForm } from "./startForm";

/** Why the last start failed, as a whole or in part. */
export function StartOutcome({ model }: { model: string }) {
  const words = t.agents.start;
  const outcome = useStartForm((form) => form.outcome);
  if (outcome?.type === "failed") {
    const fix = fixFor(outcome.error, model);
    return <ErrorNotice error={outcome.error}>{fix && <Button onClick={fix.open}>{fix.label}</Button>}</ErrorNotice>;
  }
  if (outcome?.type !== "partly") return null;
  return (
    <>
      <Notice tone="error" text={words.partly(outcome.started, outcome.failures.length)} hint={words.partlyHint} />
      <Scroller className="start-failures" label={words.failures}>
        <ul className="rows">
          {outcome.failures.map((failure) => (
            <li key={`${failure.task}:${failure.model}`}>
              <p className="beside">
                <span className="truncate">
                  <ShownText text={failure.text} />
                </span>
                <span className="tag">
                  <ShownText text={failure.model} />
                </span>
              </p>
              <p className="dim small">
                <ShownText text={[failure.error.message, failure.error.hint].filter(Boolean).join(" ")} />
              </p>
            </li>
          ))}
        </ul>
      </Scroller>
    </>
  );
}
