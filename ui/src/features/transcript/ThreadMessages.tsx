import { Bot, Mail } from "lucide-react";
import { Link } from "../../components/Link";
import { ShownText } from "../../components/ShownText";
import type { ItemBody } from "../../generated/api";
import { t } from "../../messages";
import { openAnyThread } from "../../state/anyThread";
import { spellOut } from "../../text/spans";
import { CardProse } from "./CardProse";
import type { CallOf, ToolBody } from "./rows";
import { ToolCard } from "./ToolCard";

/** What the agent wrote to another thread. */
export function SentCard({ tool, call: { to, text } }: { tool: ToolBody; call: CallOf<"message"> }) {
  const title = (
    <span className="truncate">
      <ShownText text={t.messages.to(to)} />
    </span>
  );
  return (
    <ToolCard tool={tool} title={title}>
      {text !== "" && (
        <p className="card-problem">
          <ShownText text={text} />
        </p>
      )}
    </ToolCard>
  );
}

/** Another thread's message, or the result of a subagent in the background. */
export function ReceivedCard({ message }: { message: Extract<ItemBody, { type: "received" }> }) {
  const { from, title, text, subagent } = message;
  const Icon = subagent ? Bot : Mail;
  const lead = subagent ? t.messages.fromSubagent : t.messages.fromThread;
  return (
    <article className="card received" aria-label={t.messages.received(lead, spellOut(title))}>
      <div className="card-head">
        <Icon />
        <div className="card-title">
          <span className="dim">{lead}</span>{" "}
          <Link className="truncate" title={spellOut(title)} onOpen={() => openAnyThread(from)}>
            <ShownText text={title} />
          </Link>
        </div>
        <div className="card-facts" title={t.messages.notYoursHint}>
          {t.messages.notYours}
        </div>
      </div>
      <CardProse label={t.messages.textFrom(spellOut(title))} text={text} />
    </article>
  );
}
