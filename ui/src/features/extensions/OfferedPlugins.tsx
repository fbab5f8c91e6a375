import { useState } from "react";
import { Button } from "../../components/Button";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Marketplace } from "../../generated/api";
import { t } from "../../messages";
import { matchWords } from "../../text/matching";
import { spellOut } from "../../text/spans";
import { PreviewOutcome, usePluginPreview } from "./PreviewOutcome";

const MOST_SHOWN = 200;

export function OfferedPlugins({ marketplace: { name: marketplace, plugins } }: { marketplace: Marketplace }) {
  const [filter, setFilter] = useState("");
  const preview = usePluginPreview();
  const matching = plugins.filter(({ name, description }) => matchWords(`${name} ${description}`, filter));
  return (
    <div className="extension-detail">
      <TextField
        label={t.plugins.filter(spellOut(marketplace))}
        placeholder={t.plugins.filterPlaceholder}
        value={filter}
        onChange={setFilter}
      />
      <PreviewOutcome preview={preview} />
      {matching.length === 0 ? (
        <p className="dim small">{t.plugins.noMatch}</p>
      ) : (
        <ul className="rows offered-plugins" aria-label={t.plugins.pluginsOf(spellOut(marketplace))}>
          {positioned(matching.slice(0, MOST_SHOWN)).map(([position, { name, description }]) => (
            <li key={position} className="beside">
              <div className="spacer">
                <ShownText text={name} />
                <p className="extension-summary dim small">
                  <ShownText text={description} />
                </p>
              </div>
              <Button
                aria-label={t.extensions.on(t.plugins.install, spellOut(name))}
                disabled={preview.isPending}
                onClick={() => preview.mutate({ type: "marketplace", marketplace, plugin: name })}
              >
                {t.plugins.install}
              </Button>
            </li>
          ))}
        </ul>
      )}
      {matching.length > MOST_SHOWN && <p className="dim small">{t.plugins.more(matching.length - MOST_SHOWN)}</p>}
    </div>
  );
}
