import { Fold } from "../../components/Fold";
import { ShownText } from "../../components/ShownText";
import { t } from "../../messages";
import { FilePath } from "./FilePath";
import type { Lookup } from "./rows";
import { CallIcon, statusWord } from "./ToolCard";
import { useFold } from "./useFold";

/** A run of reads and searches, as one line that opens into a list. */
export function Lookups({ id, items }: { id: string; items: Lookup[] }) {
  const [open, setOpen] = useFold(id);
  const summary = summarise(items.map(({ body }) => body));
  return (
    <>
      <div className="quiet-line">
        <Fold label={summary} open={open} onChange={setOpen} />
        <span className="truncate">{summary}</span>
      </div>
      {open && (
        <ul className="quiet-detail lookups">
          {items.map((item) => (
            <LookupLine key={item.id} body={item.body} />
          ))}
        </ul>
      )}
    </>
  );
}

function summarise(bodies: Lookup["body"][]): string {
  const pending = bodies.filter(({ status }) => status === "waiting" || status === "running").length;
  const done = bodies.filter(({ status }) => status === "succeeded").map(({ call }) => call);
  const files = new Set(done.flatMap((call) => (call.type === "read" ? [call.path] : [])));
  const searches = done.filter(({ type }) => type === "search").length;
  const unfinished = bodies.length - done.length - pending;

  const nothingYet = pending > 0 ? t.transcript.lookingUp : t.transcript.lookupsNone;
  const summary = done.length > 0 ? t.transcript.lookups(files.size, searches) : nothingYet;
  return unfinished > 0 ? `${summary} · ${t.transcript.lookupsUnfinished(unfinished)}` : summary;
}

function LookupLine({ body: { call, status, problem } }: { body: Lookup["body"] }) {
  const amount =
    call.type === "read"
      ? call.lines !== null && t.units.lines(call.lines)
      : call.matches !== null && t.transcript.matches(call.matches);
  return (
    <li>
      <div className="lookup">
        <CallIcon status={status} />
        <span>{call.type === "read" ? t.transcript.read : t.transcript.search[call.kind]}</span>
        {call.type === "read" ? (
          <FilePath path={call.path} exists={status !== "failed"} />
        ) : (
          <code className="truncate">
            <ShownText text={call.pattern} />
          </code>
        )}
        <span className="small">{statusWord(status) ?? amount}</span>
      </div>
      {problem && (
        <p className="lookup-problem small">
          <ShownText text={problem} />
        </p>
      )}
    </li>
  );
}
