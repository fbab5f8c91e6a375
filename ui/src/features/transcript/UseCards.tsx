import { Bot, Braces, CalendarClock, ClipboardList, Globe, type LucideIcon, Plug, Reply, Search } from "lucide-react";
import { ArgumentList } from "../../components/ArgumentList";
import { Fold } from "../../components/Fold";
import { Link } from "../../components/Link";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import { TextBox } from "../../components/TextBox";
import type { UseKind } from "../../generated/api";
import { t } from "../../messages";
import { OPENERS } from "../../state/openers";
import { spellOut } from "../../text/spans";
import { Screenshot } from "../evidence/Screenshot";
import type { CallOf, ToolBody } from "./rows";
import { ToolCard } from "./ToolCard";
import { useFold } from "./useFold";

const ICONS: Record<UseKind, LucideIcon> = {
  server: Plug,
  languageServer: Braces,
  webSearch: Search,
  agent: Bot,
  board: ClipboardList,
  answer: Reply,
  schedule: CalendarClock,
};

/** A call to an extension. Its arguments and its result are plain text. */
export function UseCard({ id, tool, call }: { id: string; tool: ToolBody; call: CallOf<"use"> }) {
  const { kind, title, arguments: given, result, image } = call;
  const [open, setOpen] = useFold(id, tool.status === "failed");
  const Icon = ICONS[kind];
  const hasResult = result.trim() !== "";
  const heading = (
    <>
      <Icon className="card-kind-icon" role="img" aria-label={t.transcript.useKind[kind]} />
      <span className={open ? "card-command" : "truncate"}>
        <ShownText text={title} />
      </span>
    </>
  );
  const fold = (hasResult || given.length > 0) && (
    <Fold label={t.extensions.details(spellOut(title))} open={open} onChange={setOpen} />
  );
  return (
    <ToolCard tool={tool} title={heading} fold={fold}>
      {open && given.length > 0 && (
        <Scroller className="output" label={t.requests.useText}>
          <ArgumentList className="card-arguments" given={given} />
        </Scroller>
      )}
      {open && hasResult && <TextBox className="output" label={t.transcript.resultOf(spellOut(title))} text={result} />}
      {image && (
        <div className="card-inset">
          <Screenshot image={image} of={title} />
        </div>
      )}
    </ToolCard>
  );
}

/** Only a page that was really fetched is a link. */
export function FetchCard({ tool, call: { url, source } }: { tool: ToolBody; call: CallOf<"fetch"> }) {
  const title = (
    <>
      <Globe className="card-kind-icon" role="img" aria-label={source ? t.transcript.source : t.transcript.fetch} />
      {source ? (
        <Link className="card-source" title={spellOut(source.url)} onOpen={() => OPENERS.link(source.url)}>
          {source.title && (
            <span className="truncate">
              <ShownText text={source.title} />
            </span>
          )}{" "}
          <span className="dim small truncate">
            <ShownText text={source.url} />
          </span>
        </Link>
      ) : (
        <span className="mono truncate" title={spellOut(url)}>
          <ShownText text={url} />
        </span>
      )}
    </>
  );
  return <ToolCard tool={tool} title={title} />;
}
