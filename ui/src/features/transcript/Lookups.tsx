import { useContext, useEffect } from "react";
import { CallIcon } from "../../components/CallIcon";
import { Fold } from "../../components/Fold";
import { ShownText } from "../../components/ShownText";
import { warmUp } from "../../highlight/jobs";
import { languageOfPath } from "../../highlight/languages";
import { t } from "../../messages";
import { FilePath } from "./FilePath";
import type { Lookup } from "./rows";
import { ShowAllOutput } from "./ShowAllOutput";
import { statusWord } from "./ToolCard";
import { FoundItem, useFold } from "./useFold";

/** A run of reads and searches, as one line that opens into a list. */
export function Lookups({ id, items }: { id: string; items: Lookup[] }) {
  const [open, setOpen] = useFold(id);
  const found = useContext(FoundItem);
  const summary = summarise(items.map(({ body }) => body));

  // A file is read before it is edited, which leaves time to get ready for its diff.
  useEffect(() => {
    for (const { body } of items) {
      const language = body.call.type === "read" && languageOfPath(body.call.path);
      if (language) warmUp(language);
    }
  }, [items]);

  return (
    <>
      <div className="quiet-line">
        <Fold label={summary} open={open} onChange={setOpen} />
        <span className="truncate">{summary}</span>
      </div>
      {open && (
        <ul className="quiet-detail lookups">
          {items.map((item) => (
            <LookupLine key={item.id} body={item.body} found={item.id === found} />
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
  const others = done.filter(({ type }) => type === "lookup").length;
  const unfinished = bodies.length - done.length - pending;

  const nothingYet = pending > 0 ? t.transcript.lookingUp : t.transcript.lookupsNone;
  const summary = done.length > 0 ? t.transcript.lookups(files.size, searches, others) : nothingYet;
  return unfinished > 0 ? `${summary} · ${t.transcript.lookupsUnfinished(unfinished)}` : summary;
}

function LookupLine({ body, found }: { body: Lookup["body"]; found: boolean }) {
  const { call, status, problem } = body;
  const { verb, subject, amount } = describe(call);
  return (
    <li data-found={found || undefined}>
      <div className="lookup">
        <CallIcon status={status} />
        <span>{verb}</span>
        {call.type === "read" && <FilePath path={call.path} exists={status !== "failed"} />}
        {subject && (
          <code className="truncate">
            <ShownText text={subject} />
          </code>
        )}
        <span className="small">{statusWord(status) ?? amount}</span>
        <ShowAllOutput tool={body} />
      </div>
      {problem && (
        <p className="lookup-problem small">
          <ShownText text={problem} />
        </p>
      )}
    </li>
  );
}

function describe(call: Lookup["body"]["call"]): { verb: string; subject?: string | null; amount?: string | false } {
  switch (call.type) {
    case "read":
      return { verb: t.transcript.read, amount: call.lines !== null && t.units.lines(call.lines) };
    case "search":
      return {
        verb: t.transcript.search[call.kind],
        subject: call.pattern,
        amount: call.matches !== null && t.transcript.matches(call.matches),
      };
    case "lookup":
      return { verb: t.transcript.lookup[call.kind], subject: call.subject };
  }
}
