import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Output } from "../../components/code/Output";
import { Loading } from "../../components/Empty";
import { ErrorNotice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import { useArmed } from "../../components/useArmed";
import { t } from "../../messages";
import { useExtensionCommand } from "../../state/extensions";
import { spellOut } from "../../text/spans";
import type { RowProps } from "./ExtensionRow";

/** What an extension holds, and its log. It is read again whenever its row changes. */
export function Detail({ project, extension }: RowProps) {
  const target = { project, extension: extension.id };
  const label = spellOut(extension.name);
  const { data, error, refetch } = useQuery({
    queryKey: ["extensionDetail", project, extension],
    queryFn: () => call("extension_detail", target),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const trust = useExtensionCommand("trust_extension", extension.kind);
  const version = data?.version ?? null;
  const armed = useArmed(version ?? "");

  const refresh = (
    <Button look="quiet" onClick={() => refetch()}>
      <RefreshCw />
      {t.extensions.refresh}
    </Button>
  );
  if (error) return <ErrorNotice error={error}>{refresh}</ErrorNotice>;
  if (!data) return <Loading />;

  const log = data.log.map(({ at, text }) => `${t.extensions.logTime(at)}  ${text}`).join("\n");
  return (
    <div className="extension-detail">
      {data.text.trim() === "" ? (
        <p className="dim small">{t.extensions.noText}</p>
      ) : (
        <Scroller key={version} className="output" label={t.extensions.textOf(label)}>
          <RevealInvisible value={version !== null}>
            <pre className={version === null ? undefined : "exact"}>
              <ShownText text={data.text} />
            </pre>
          </RevealInvisible>
        </Scroller>
      )}
      {trust.error && <ErrorNotice error={trust.error} />}
      {version !== null && (
        <div className="beside">
          <p className="spacer dim small">{t.extensions.approveHint}</p>
          <Button
            look="primary"
            disabled={!armed || trust.isPending}
            onClick={() => trust.mutate({ ...target, version }, { onSettled: () => void refetch() })}
          >
            {t.extensions.approve}
          </Button>
        </div>
      )}
      <div className="beside">
        <h4 className="small">{t.extensions.log}</h4>
        <p className="spacer dim small">{log === "" && t.extensions.noLog}</p>
        {refresh}
      </div>
      {log !== "" && <Output text={log} label={t.extensions.logOf(label)} />}
    </div>
  );
}
