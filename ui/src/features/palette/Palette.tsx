import { ChevronRight, MessageSquare, Search, SearchX } from "lucide-react";
import { type KeyboardEvent, useId, useRef, useState } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Empty } from "../../components/Empty";
import { Fragments } from "../../components/Fragments";
import { isComposing } from "../../components/keyboard";
import { ErrorNotice } from "../../components/Notice";
import { Option, optionAfterKey } from "../../components/Option";
import { ShownText } from "../../components/ShownText";
import { StateIcon } from "../../components/StateIcon";
import { TextField } from "../../components/TextField";
import { useDebounced } from "../../components/useDebounced";
import { LIMITS, type ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { useModeOffers } from "../../state/modes";
import { usePlace } from "../../state/navigation";
import { useOverview } from "../../state/overview";
import { useHits } from "../../state/search";
import { restoreSpans } from "../../text/spans";
import { listCommands } from "./commands";
import { groupResults, type Result } from "./results";
import "./palette.css";

const SEARCH_DELAY_MS = 120;

/** `row` is the open thread. */
export default function Palette({ row }: { row: ThreadRow | undefined }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [chosen, setChosen] = useState<string>();
  const query = restoreSpans(text.trim());
  const asked = useDebounced(query, SEARCH_DELAY_MS);
  const hits = useHits(asked);
  const modes = useModeOffers(usePlace()?.project.id ?? null);
  const searching = query !== "" && (asked !== query || hits.isFetching);

  // The last hits stay while the query only grows or shrinks, so that the list does not flicker.
  const related = asked !== "" && (query.startsWith(asked) || asked.startsWith(query));
  const groups = groupResults(query, listCommands(row, modes), useOverview(), (related && hits.data) || []);
  const results = groups.flatMap((group) => group.results);
  const active = Math.max(
    0,
    results.findIndex(({ key }) => key === chosen),
  );

  function choose(result: Result | undefined) {
    if (!result) return;
    closeDialog();
    result.run();
  }

  function moveByArrow(event: KeyboardEvent) {
    const next = optionAfterKey(event.key, active, results.length);
    if (next === undefined || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    setChosen(results[next]?.key);
  }

  return (
    <Dialog title={t.palette.title} size="bare" initialFocus={field} onClose={closeDialog}>
      <div className="palette-field">
        <Search />
        <TextField
          ref={field}
          label={t.palette.field}
          placeholder={t.palette.placeholder}
          role="combobox"
          aria-expanded={results.length > 0}
          aria-controls={id}
          aria-activedescendant={results.length > 0 ? `${id}-${active}` : undefined}
          maxLength={LIMITS.queryChars}
          value={text}
          onChange={(next) => {
            setText(next);
            setChosen(undefined);
          }}
          onKeyDown={moveByArrow}
          onEnter={() => choose(results[active])}
        />
      </div>
      <div id={id} className="palette-results" role="listbox" aria-label={t.palette.results}>
        {groups.map(({ heading, results: own }) => (
          <fieldset key={heading}>
            <legend className="menu-heading">{heading}</legend>
            {own.map((result) => (
              <Option
                key={result.key}
                id={`${id}-${results.indexOf(result)}`}
                active={result === results[active]}
                onActivate={() => setChosen(result.key)}
                onChoose={() => choose(result)}
              >
                <ResultLine result={result} />
              </Option>
            ))}
          </fieldset>
        ))}
      </div>
      {results.length === 0 && !searching && !hits.error && (
        <Empty icon={SearchX} title={t.palette.nothing} hint={t.palette.nothingHint} />
      )}
      {hits.error && !searching && query !== "" && (
        <ErrorNotice error={hits.error}>
          <Button onClick={() => hits.refetch()}>{t.common.tryAgain}</Button>
        </ErrorNotice>
      )}
      <footer className="palette-foot dim small">
        <span className="spacer truncate">{t.palette.keys}</span>
        <span role="status">{searching && t.palette.searching}</span>
      </footer>
    </Dialog>
  );
}

function ResultLine({ result: { title, hint, keys, thread, excerpt } }: { result: Result }) {
  return (
    <>
      {thread?.state ? <StateIcon state={thread.state} /> : thread ? <MessageSquare /> : <ChevronRight />}
      <div className="palette-result">
        <div>
          <span className="spacer truncate">
            <Fragments fragments={title} />
          </span>{" "}
          {thread?.archived && <span className="tag">{t.sidebar.archived}</span>}{" "}
          {thread && (
            <span className="palette-project dim small truncate">
              <ShownText text={thread.project} />
            </span>
          )}
          {hint && <span className="dim small truncate">{hint}</span>}
          {keys && <kbd>{keys}</kbd>}
        </div>
        {excerpt && (
          <p className="dim small">
            <Fragments fragments={excerpt} />
          </p>
        )}
      </div>
    </>
  );
}
