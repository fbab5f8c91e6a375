import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { SuggestedCheck, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { useCommand } from "../../state/queries";
import { spellOut } from "../../text/spans";

export function Suggestions({ workspace, suggestions }: { workspace: WorkspaceId; suggestions: SuggestedCheck[] }) {
  const { mutate, isPending, error } = useCommand("save_check");
  return (
    <>
      <h3>{t.receipts.suggested}</h3>
      <ul className="rows" aria-label={t.receipts.suggested}>
        {suggestions.map(({ name, command, file }) => (
          <li key={`${file}:${name}`} className="beside">
            <div className="spacer">
              <pre className="exact">
                <ShownText text={command} />
              </pre>
              <p className="dim small">
                <ShownText text={t.receipts.suggestedBy(name, file)} />
              </p>
            </div>
            <Button
              aria-label={t.receipts.addOne(spellOut(name))}
              aria-disabled={isPending}
              onClick={() => isPending || mutate({ workspace, name, command })}
            >
              {t.receipts.add}
            </Button>
          </li>
        ))}
      </ul>
      {error && <ErrorNotice error={error} />}
    </>
  );
}
