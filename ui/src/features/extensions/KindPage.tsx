import { Bot, Braces, Globe, type LucideIcon, Plug, Puzzle, ScrollText, Sparkles, Webhook } from "lucide-react";
import type { ReactNode } from "react";
import { Empty } from "../../components/Empty";
import type { Extension, ExtensionKind, ProjectId } from "../../generated/api";
import { t } from "../../messages";
import { AddAgent, AddSearch, AddServer } from "./AddForms";
import { ExtensionRow } from "./ExtensionRow";
import { InstallPlugin } from "./InstallPlugin";
import { PluginSources } from "./PluginSources";

const ICONS: Record<ExtensionKind, LucideIcon> = {
  instructions: ScrollText,
  skill: Sparkles,
  hook: Webhook,
  server: Plug,
  plugin: Puzzle,
  languageServer: Braces,
  web: Globe,
  agent: Bot,
};

interface Props {
  project: ProjectId | null;
  kind: ExtensionKind;
  /** Of every kind. Null until they are known. */
  all: Extension[] | null;
  /** Shown while they are not. */
  standIn: ReactNode;
}

export function KindPage({ project, kind, all, standIn }: Props) {
  const own = all?.filter((extension) => extension.kind === kind);
  return (
    <>
      <section>
        <div>
          <h2>{t.extensions.pages[kind]}</h2>
          <p className="dim">{t.extensions.about[kind]}</p>
        </div>
        {own ? <List key={project} project={project} kind={kind} extensions={own} /> : standIn}
      </section>
      {kind === "server" && <AddServer />}
      {kind === "agent" && <AddAgent />}
      {kind === "web" && <AddSearch />}
      {kind === "plugin" && <InstallPlugin />}
      {kind === "plugin" && <PluginSources />}
    </>
  );
}

function List({ project, kind, extensions }: Pick<Props, "project" | "kind"> & { extensions: Extension[] }) {
  if (extensions.length === 0) return <Empty icon={ICONS[kind]} {...t.extensions.none[kind]} />;
  const total = extensions.reduce((sum, { status, tokens }) => sum + (status === "ready" ? (tokens ?? 0) : 0), 0);
  return (
    <>
      {kind === "instructions" && <p className="small">{t.extensions.total(total)}</p>}
      <ul className="rows" aria-label={t.extensions.pages[kind]}>
        {extensions.map((extension) => (
          <ExtensionRow key={extension.id} project={project} extension={extension} />
        ))}
      </ul>
    </>
  );
}
