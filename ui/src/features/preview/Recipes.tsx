import { Play } from "lucide-react";
import { useState } from "react";
import { Button } from "../../components/Button";
import { positioned } from "../../components/positioned";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Recipe, Shown, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { launchApp } from "../../state/sending";
import { useThread } from "../../state/thread";
import { restoreSpans, spellOut } from "../../text/spans";

/** The commands that may start the app, and a field for another. */
export function Recipes({ thread, recipes }: { thread: ThreadId | null; recipes: Recipe[] }) {
  const [own, setOwn] = useState("");
  const [sending, setSending] = useState(false);
  const queued = useThread(({ id, status }) => id === thread && status?.queue.some(({ kind }) => kind === "launch"));
  const busy = sending || queued === true;

  async function run(command: Shown) {
    if (busy || command === "") return;
    setSending(true);
    await launchApp(thread, command);
    setSending(false);
  }
  const runOwn = () => run(restoreSpans(own.trim()));

  return (
    <div className="recipes">
      {recipes.length > 0 && (
        <ul className="rows" aria-label={t.preview.recipes}>
          {positioned(recipes).map(([at, { command, file }]) => (
            <li key={at} className="beside">
              <div className="spacer">
                <pre className="exact">
                  <RevealInvisible value={true}>
                    <ShownText text={command} />
                  </RevealInvisible>
                </pre>
                <div className="dim small">
                  <ShownText text={file === null ? t.preview.saved : t.preview.from(file)} />
                </div>
              </div>
              <Button
                look={at === 0 ? "primary" : "plain"}
                aria-label={t.preview.runOne(spellOut(command))}
                aria-disabled={busy}
                onClick={() => run(command)}
              >
                <Play />
                {t.preview.run}
              </Button>
            </li>
          ))}
        </ul>
      )}
      <div className="beside">
        <TextField
          className="mono"
          label={t.preview.commandField}
          placeholder={recipes.length > 0 ? t.preview.otherCommand : t.preview.commandExample}
          value={own}
          onChange={setOwn}
          onEnter={runOwn}
        />
        <Button aria-label={t.preview.runOwn} disabled={own.trim() === ""} aria-disabled={busy} onClick={runOwn}>
          <Play />
          {t.preview.run}
        </Button>
      </div>
      {queued && (
        <div className="dim small" role="status">
          {t.preview.queued}
        </div>
      )}
    </div>
  );
}
