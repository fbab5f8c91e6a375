import type { TouchedFile } from "../generated/api";
import { t } from "../messages";
import { spellOut } from "../text/spans";
import { ShownText } from "./ShownText";

/** Files by name, each with what happens to it. `more` are counted and not named. */
export function TouchedFiles({ files, more }: { files: TouchedFile[]; more: number }) {
  return (
    <ul className="touched-files">
      {files.map(({ path, change }) => (
        <li key={path}>
          <span className="mono truncate" title={spellOut(path)}>
            <ShownText text={path} />
          </span>
          <span data-change={change}>{t.touched.change[change]}</span>
        </li>
      ))}
      {more > 0 && <li className="dim">{t.touched.more(more)}</li>}
    </ul>
  );
}
