import { ArrowDownToLine, ArrowUpToLine, ChevronDown, ChevronUp } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { IconButton } from "../../components/Button";
import { Coloured } from "../../components/code/Output";
import { Dialog } from "../../components/Dialog";
import { Failed, Loading } from "../../components/Empty";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { Artifact, Shown, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { useOutputPage } from "../../state/output";
import { byteSize } from "../../text/quantities";
import "./files.css";

/** Pages are found only forwards. A step back is shorter than a page, so it may repeat lines but skips none. */
const STEP_BACK = 56 * 1024;

interface Position {
  offset: number;
  toEnd?: boolean;
  /** The offsets of the pages that led here, one by one. */
  trail?: number[];
}

interface Props {
  thread: ThreadId;
  artifact: Artifact;
  subject: Shown | undefined;
}

/** A call's whole output, with one page of it in the window at a time. */
export default function OutputViewer({ thread, artifact, subject }: Props) {
  const [{ offset, toEnd = false, trail = [] }, go] = useState<Position>({ offset: 0 });
  const { data: page, error, isPlaceholderData, refetch } = useOutputPage(thread, artifact.id, offset, toEnd);
  const scroller = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    if (page && scroller.current) scroller.current.scrollTop = page.toEnd ? scroller.current.scrollHeight : 0;
  }, [page]);

  const { from = offset, next = null, keptBytes = 0 } = page ?? {};
  const lastOffset = Math.max(0, keptBytes - STEP_BACK);
  const range = t.output.range(byteSize(from), byteSize(next ?? keptBytes), byteSize(keptBytes));

  function back() {
    if (from > 0 && !isPlaceholderData)
      go({ offset: trail.at(-1) ?? Math.max(0, from - STEP_BACK), trail: trail.slice(0, -1) });
  }

  function forward() {
    if (next !== null && !isPlaceholderData) go({ offset: next, trail: [...trail, from] });
  }

  function jump(end: boolean) {
    go({ offset: end ? lastOffset : 0, toEnd: end });
    // The page may be on screen already.
    if (scroller.current) scroller.current.scrollTop = end ? scroller.current.scrollHeight : 0;
  }

  const title = subject ? (
    <code>
      <ShownText text={subject} />
    </code>
  ) : (
    t.output.title
  );
  const cut = page && keptBytes < artifact.bytes && (
    <span className="tag" data-tone="warning">
      {t.output.cut(byteSize(keptBytes), byteSize(artifact.bytes))}
    </span>
  );
  return (
    <Dialog title={title} extras={cut} size="large" onClose={closeDialog}>
      {error && <Failed title={t.output.failed} error={error} onRetry={refetch} />}
      {!error && !page && <Loading />}
      {!error && page && (
        <>
          <Scroller ref={scroller} className="output output-page" label={t.output.page} aria-busy={isPlaceholderData}>
            {page.text === "" ? <p className="dim">{t.output.noLine}</p> : <Coloured text={page.text} />}
          </Scroller>
          <div className="output-pager">
            <IconButton icon={ArrowUpToLine} label={t.output.start} onClick={() => jump(false)} />
            <IconButton icon={ChevronUp} label={t.output.previous} aria-disabled={from === 0} onClick={back} />
            <IconButton icon={ChevronDown} label={t.output.next} aria-disabled={next === null} onClick={forward} />
            <IconButton icon={ArrowDownToLine} label={t.output.end} onClick={() => jump(true)} />
            <input
              type="range"
              aria-label={t.output.position}
              aria-valuetext={range}
              disabled={lastOffset === 0}
              max={100}
              value={lastOffset && Math.round((100 * offset) / lastOffset)}
              onChange={({ target }) => go({ offset: Math.round((Number(target.value) / 100) * lastOffset) })}
            />
            <span className="dim small" role="status">
              {range}
            </span>
          </div>
        </>
      )}
    </Dialog>
  );
}
