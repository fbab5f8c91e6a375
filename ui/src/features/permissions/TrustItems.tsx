import { positioned } from "../../components/positioned";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import type { Trust, TrustItem, TrustKind } from "../../generated/api";
import { t } from "../../messages";

const KINDS = Object.keys(t.trust.kind) as TrustKind[];
const RUN_OUTSIDE: TrustKind[] = ["hook", "server"];

/** Every item whole, by kind. */
export function TrustItems({ trust: { state, items } }: { trust: Trust }) {
  return (
    <RevealInvisible value={true}>
      {KINDS.map((kind) => {
        const own = items.filter((item) => item.kind === kind);
        if (own.length === 0) return null;
        return (
          <div key={kind} className="trust-group">
            <div>
              <h3>{t.trust.kind[kind]}</h3>
              {RUN_OUTSIDE.includes(kind) && <span className="dim small">{t.trust.runOutside}</span>}
              {kind === "languageServer" && <span className="dim small">{t.trust.runReadOnly}</span>}
              {kind === "check" && <span className="dim small">{t.trust.checksRun}</span>}
              {kind === "setup" && <span className="dim small">{t.trust.setupRuns}</span>}
            </div>
            <ul className="rows" aria-label={t.trust.kind[kind]}>
              {positioned(own).map(([position, item]) => (
                // The first time, all of it is new, and a mark on each would say nothing.
                <Item key={position} item={item} marked={item.isNew && state === "changed"} />
              ))}
            </ul>
          </div>
        );
      })}
    </RevealInvisible>
  );
}

function Item({ item: { text, file, scripts }, marked }: { item: TrustItem; marked: boolean }) {
  const origin = [t.permissions.source.project(file), scripts.length > 0 && t.trust.scripts(scripts)];
  return (
    <li className="beside">
      <div className="spacer">
        <pre className="exact">
          <ShownText text={text} />
        </pre>
        <p className="dim small">
          <ShownText text={origin.filter(Boolean).join(" · ")} />
        </p>
      </div>
      {marked && (
        <span className="tag" data-tone="warning">
          {t.trust.isNew}
        </span>
      )}
    </li>
  );
}
