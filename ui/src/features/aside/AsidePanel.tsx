import { EyeOff, X } from "lucide-react";
import { Button, IconButton } from "../../components/Button";
import { CopyButton } from "../../components/CopyButton";
import { Markdown } from "../../components/markdown/Markdown";
import { useThrottled } from "../../components/markdown/useThrottled";
import { ErrorNotice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { askAside, dismissAside, useAsides } from "../../state/asides";
import { focusComposer } from "../../state/focus";
import { GROWTH_MS } from "../../state/growth";
import { OPENERS } from "../../state/openers";
import "./aside.css";

/** The answer to `/btw` or `/recap`. Drawing it asks nothing. */
export default function AsidePanel({ thread }: { thread: ThreadId }) {
  const aside = useAsides((asides) => asides[thread]);
  const paced = useThrottled(aside?.text ?? "", GROWTH_MS);
  if (!aside) return null;
  const { question, text, done, error } = aside;
  const title = question === null ? t.aside.recap : t.aside.question;

  function dismiss() {
    dismissAside(thread);
    focusComposer();
  }

  return (
    <section className="aside" aria-label={title} aria-busy={!done}>
      <header>
        <h2>{title}</h2>
        <EyeOff className="dim" />
        <span className="spacer truncate dim small">{t.aside.unseen}</span>
        {done && text && <CopyButton text={text} />}
        <IconButton icon={X} label={t.aside.dismiss} onClick={dismiss} />
      </header>
      <Scroller className="aside-body" label={t.aside.answer}>
        {question !== null && (
          <p className="aside-question">
            <ShownText text={question} />
          </p>
        )}
        {text && <Markdown text={paced} openers={OPENERS} />}
        {!text && !error && (
          <p className="dim" role="status">
            {done ? t.aside.none : t.aside.waiting}
          </p>
        )}
        {error && (
          <ErrorNotice error={error}>
            <Button onClick={() => askAside(thread, question)}>{t.common.tryAgain}</Button>
          </ErrorNotice>
        )}
      </Scroller>
    </section>
  );
}
