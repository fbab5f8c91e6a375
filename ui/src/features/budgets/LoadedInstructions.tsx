import { useQuery } from "@tanstack/react-query";
import { call } from "../../bridge/call";
import { ErrorNotice } from "../../components/Notice";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import type { ThreadId } from "../../generated/api";
import { t } from "../../messages";

/** The files of instructions in a thread's context. With none, it takes no room. */
export function LoadedInstructions({ thread }: { thread: ThreadId }) {
  const { data, error } = useQuery({
    queryKey: ["loadedInstructions", thread],
    queryFn: () => call("loaded_instructions", { thread }),
  });
  if (!error && !data?.length) return null;
  return (
    <div className="usage">
      <h3 className="small">{t.extensions.loaded}</h3>
      {error && <ErrorNotice error={error} />}
      <ul className="usage-instructions small" aria-label={t.extensions.loaded}>
        {positioned(data ?? []).map(([position, { file, tokens }]) => (
          <li key={position} className="beside">
            <span className="spacer mono">
              <ShownText text={file} />
            </span>
            <span className="dim">{t.extensions.tokens(tokens)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
