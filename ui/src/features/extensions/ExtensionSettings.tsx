import { useId, useState } from "react";
import { Failed, Loading } from "../../components/Empty";
import { Select } from "../../components/Select";
import { panelOf, Tabs } from "../../components/Tabs";
import type { Project, ProjectId } from "../../generated/api";
import { t } from "../../messages";
import { type ExtensionPage, openExtensions, useExtensionPage } from "../../state/extensions";
import { useLatest } from "../../state/latest";
import { useOverview } from "../../state/overview";
import { ImportPage } from "./ImportPage";
import { KindPage } from "./KindPage";
import "./extensions.css";

const PAGES = Object.entries(t.extensions.pages) as [ExtensionPage, string][];

/** `project` is the one it opens with. A page stays mounted once shown, so that it keeps what was typed in it. */
export default function ExtensionSettings({ project: open }: { project: Project }) {
  const id = useId();
  const projects = useOverview((overview) => overview.projects);
  const [chosen, setChosen] = useState<ProjectId | null>(open.id);
  const project = projects.find((one) => one.id === chosen)?.id ?? null;
  const { update, error, retry } = useLatest("watch_extensions", { project });
  const { page } = useExtensionPage();
  const [visited, setVisited] = useState([page]);
  if (!visited.includes(page)) setVisited([...visited, page]);

  const options = [
    ...projects.map((one) => ({ value: one.id, label: one.name })),
    { value: null, label: t.permissions.allProjects },
  ];
  const standIn = error ? <Failed title={t.extensions.failed} error={error} onRetry={retry} /> : <Loading />;
  return (
    <div className="extensions">
      <div className="extension-pages">
        <Select label={t.permissions.project} options={options} value={project} onChange={setChosen} />
        <Tabs vertical label={t.extensions.pagesLabel} id={id} tabs={PAGES} open={page} onOpen={openExtensions} />
      </div>
      {visited.map((one) => (
        <div key={one} className="settings extension-page" hidden={one !== page} {...panelOf(id, one)}>
          {one === "import" ? <ImportPage /> : <KindPage project={project} kind={one} all={update} standIn={standIn} />}
        </div>
      ))}
    </div>
  );
}
