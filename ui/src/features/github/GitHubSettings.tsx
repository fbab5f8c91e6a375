import { useQuery } from "@tanstack/react-query";
import { ClipboardPaste } from "lucide-react";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Failed, Loading } from "../../components/Empty";
import { ErrorNotice } from "../../components/Notice";
import { Select } from "../../components/Select";
import { ShownText } from "../../components/ShownText";
import type { Project, ProjectId } from "../../generated/api";
import { github } from "../../messages/lazy";
import { useOverview } from "../../state/overview";
import { useToken } from "./useToken";

const words = github.account;

export default function GitHubSettings({ project: open }: { project: Project }) {
  const projects = useOverview((overview) => overview.projects);
  const [project, setProject] = useState(open.id);
  const options = projects.map(({ id, name }) => ({ value: id, label: name }));
  return (
    <section>
      <div className="beside">
        <div className="spacer">
          <h2>{words.title}</h2>
          <p className="dim">{words.intro}</p>
        </div>
        <Select label={words.project} options={options} value={project} onChange={setProject} />
      </div>
      <Account key={project} project={project} />
    </section>
  );
}

function Account({ project }: { project: ProjectId }) {
  const { data, error, refetch } = useQuery({
    queryKey: ["github", "account", project],
    queryFn: () => call("github_account", { project }),
    gcTime: 0,
  });
  const change = useToken(project);
  if (error) return <Failed title={words.failed} error={error} onRetry={refetch} />;
  if (!data) return <Loading />;
  const { host, repository, token } = data;
  return (
    <>
      <ul className="rows">
        <li className="beside">
          <span className="spacer">{words.repository}</span>
          <code className="truncate">
            <ShownText text={repository} />
          </code>
        </li>
        <li className="beside">
          <div className="spacer">
            <ShownText text={words.token(host)} />
            <p className="dim small" role="status">
              {words.source[token]}
            </p>
          </div>
          {token === "keychain" && (
            <Button disabled={change.isPending} onClick={() => change.mutate("forget_github_token")}>
              {words.forget}
            </Button>
          )}
          {token !== "environment" && (
            <Button
              look={token === "none" ? "primary" : "plain"}
              disabled={change.isPending}
              onClick={() => change.mutate("paste_github_token")}
            >
              <ClipboardPaste />
              {words.paste}
            </Button>
          )}
        </li>
      </ul>
      {change.error && <ErrorNotice error={change.error} />}
    </>
  );
}
