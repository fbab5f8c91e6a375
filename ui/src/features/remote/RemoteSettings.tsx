import { CopyButton } from "../../components/CopyButton";
import { Failed, Loading } from "../../components/Empty";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { Switch } from "../../components/Switch";
import { remote as words } from "../../messages/lazy";
import { useLatest } from "../../state/latest";
import { useCommand } from "../../state/queries";
import { Devices } from "./Devices";
import "./remote.css";

export default function RemoteSettings() {
  const { update: remote, error, retry } = useLatest("watch_remote", null);
  const set = useCommand("set_remote");
  if (error) return <Failed title={words.failed} error={error} onRetry={retry} />;
  if (!remote) return <Loading />;
  const { on, address, problem } = remote;
  const failure = problem ?? set.error;

  return (
    <>
      <section>
        <div className="beside">
          <div className="spacer">
            <h2>{words.title}</h2>
            <p className="dim">{words.intro}</p>
          </div>
          <Switch label={words.title} on={on} onChange={(next) => set.isPending || set.mutate({ on: next })} />
        </div>
        {failure && <ErrorNotice error={failure} />}
        {address && (
          <div className="remote-address beside">
            <span className="dim">{words.servingAt}</span>
            <code className="spacer">
              <ShownText text={address} />
            </code>
            <CopyButton text={address} />
          </div>
        )}
        {on && !address && !problem && <p role="status">{words.starting}</p>}
        <p className="dim small">{words.reach}</p>
      </section>
      <Devices remote={remote} />
    </>
  );
}
