import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import type { PluginPart, PluginPreview, Replaces, Shown, Signature } from "../../generated/api";
import { t } from "../../messages";
import { byteSize } from "../../text/quantities";

export function PreviewFacts({ preview }: { preview: PluginPreview }) {
  const { version, commit, signature, files, bytes, replaces } = preview;
  const { fact } = t.plugins;
  const facts: [string, Shown | null][] = [
    [fact.version, version ?? t.plugins.noVersion],
    [fact.commit, commit],
    [fact.signature, describeSignature(signature)],
    [fact.size, t.plugins.size(files, byteSize(bytes))],
    [fact.replaces, describeReplaced(replaces)],
  ];
  return (
    <dl className="plugin-facts">
      {facts.map(
        ([name, value]) =>
          value !== null && (
            <div key={name}>
              <dt className="dim">{name}</dt>
              <dd>
                <ShownText text={value} />
              </dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Every part, with its command whole. */
export function PreviewParts({ parts }: { parts: PluginPart[] }) {
  return (
    <div className="dialog-section">
      <h3>{t.plugins.parts}</h3>
      {parts.length === 0 ? (
        <p className="rows dim">{t.plugins.noParts}</p>
      ) : (
        <ul className="rows" aria-label={t.plugins.parts}>
          {positioned(parts).map(([position, { kind, name, summary }]) => {
            const runs = kind === "hook" || kind === "server" || kind === "languageServer";
            return (
              <li key={position}>
                <div className="beside">
                  <span className="spacer">
                    <ShownText text={name} />
                  </span>
                  <span className="tag" data-tone={runs ? "warning" : undefined}>
                    {t.plugins.part[kind]}
                  </span>
                </div>
                <p className={runs ? "mono exact" : "dim small"}>
                  <ShownText text={summary} />
                </p>
              </li>
            );
          })}
        </ul>
      )}
    </div>
  );
}

function describeSignature(signature: Signature): Shown {
  if (signature.type === "trusted") return t.plugins.signedBy(signature.publisher);
  return signature.type === "unknown" ? t.plugins.unknownSigner : t.plugins.unsigned;
}

function describeReplaced(replaces: Replaces): Shown {
  if (replaces.type === "other") return t.plugins.replacesOther(replaces.version);
  return replaces.type === "same" ? t.plugins.replacesSame : t.plugins.replacesNothing;
}
