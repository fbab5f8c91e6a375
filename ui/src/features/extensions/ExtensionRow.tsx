import { useState } from "react";
import { Fold } from "../../components/Fold";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { type IconState, StateIcon } from "../../components/StateIcon";
import { Switch } from "../../components/Switch";
import type { Extension, ExtensionStatus, ProjectId, Shown } from "../../generated/api";
import { t } from "../../messages";
import { useExtensionCommand } from "../../state/extensions";
import { spellOut } from "../../text/spans";
import { Detail } from "./Detail";
import { RowActions } from "./RowActions";

const ICONS: Record<ExtensionStatus, IconState> = {
  ready: "done",
  starting: "working",
  running: "done",
  off: "stopped",
  untrusted: "needsInput",
  changed: "needsInput",
  needsSignIn: "needsInput",
  failed: "failed",
  missing: "waiting",
  setAside: "refused",
};

export interface RowProps {
  project: ProjectId | null;
  extension: Extension;
}

export function ExtensionRow({ project, extension }: RowProps) {
  const { id, kind, name, summary, status, problem, canSwitch } = extension;
  const [open, setOpen] = useState(false);
  const switching = useExtensionCommand("switch_extension", kind);
  const label = spellOut(name);
  return (
    <li className="extension" aria-label={label} data-status={status}>
      <div className="beside extension-head">
        <Fold label={t.extensions.details(label)} open={open} onChange={setOpen} />
        <h3 className="spacer">
          <ShownText text={name} />
        </h3>
        <span className="extension-status dim small">
          <StateIcon state={ICONS[status]} />
          {t.extensions.status[status]}
        </span>
        <Switch
          label={t.extensions.use(label)}
          on={status !== "off"}
          disabled={!canSwitch}
          onChange={(on) => switching.mutate({ project, extension: id, on })}
        />
      </div>
      {summary && (
        <p className={open ? undefined : "extension-summary"}>
          <ShownText text={summary} />
        </p>
      )}
      <p className="dim small">
        <ShownText text={factsOf(extension)} />
      </p>
      {problem && (
        <p className="extension-problem small">
          <ShownText text={problem} />
        </p>
      )}
      {switching.error && <ErrorNotice error={switching.error} />}
      <RowActions project={project} extension={extension} onReview={() => setOpen(true)} />
      {open && <Detail project={project} extension={extension} />}
    </li>
  );
}

function factsOf({ source, file, tokens, tools }: Extension): Shown {
  const facts = [
    source.type === "plugin" ? t.extensions.fromPlugin(source.name) : t.extensions.source[source.type],
    file,
    tokens !== null && t.extensions.tokens(tokens),
    tools !== null && t.extensions.tools(tools),
  ];
  return facts.filter(Boolean).join(" · ");
}
