import { ChevronDown, Plus } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { StateIcon } from "../../components/StateIcon";
import type { Provider, ProviderId } from "../../generated/api";
import { t } from "../../messages";
import { providerName } from "../../state/models";

interface Props {
  providers: Provider[];
  /** Null while a provider is being added. */
  chosen: ProviderId | null;
  onChoose: (provider: ProviderId | null) => void;
}

/** What most people want comes first. The rest is one press away. */
export function ProviderTiles({ providers, chosen, onChoose }: Props) {
  const [all, setAll] = useState(false);
  const tiles = useRef<HTMLFieldSetElement>(null);
  const isUpFront = ({ id, kind, ready }: Provider) =>
    ready || id === "compatible" || (kind !== "preset" && kind !== "server") || (id === chosen && !all);
  const upFront = providers.filter(isUpFront);
  const shown = all ? [...upFront, ...providers.filter((provider) => !isUpFront(provider))] : upFront;

  function showAll() {
    flushSync(() => setAll(true));
    tiles.current?.querySelectorAll("button")[upFront.length]?.focus();
  }

  return (
    <fieldset ref={tiles} className="providers" aria-label={t.models.providers}>
      {shown.map((provider) => (
        <Tile
          key={provider.id}
          name={providerName(provider)}
          detail={describe(provider)}
          pressed={provider.id === chosen}
          onPress={() => onChoose(provider.id)}
        >
          {(provider.ready || provider.problem) && !provider.pullOffer && (
            <StateIcon state={provider.ready ? "done" : "failed"} />
          )}
        </Tile>
      ))}
      {all || chosen === null ? (
        <Tile name={t.models.add} detail={t.models.addHint} pressed={chosen === null} onPress={() => onChoose(null)}>
          <Plus />
        </Tile>
      ) : (
        <Tile name={t.models.more} detail={t.models.moreHint} onPress={showAll}>
          <ChevronDown />
        </Tile>
      )}
    </fieldset>
  );
}

interface TileProps {
  name: string;
  detail: string;
  pressed?: boolean;
  onPress: () => void;
  /** Its icon. */
  children: ReactNode;
}

function Tile({ name, detail, pressed, onPress, children }: TileProps) {
  return (
    <button type="button" className="tile" aria-pressed={pressed} onClick={onPress}>
      <strong className="truncate">{name}</strong> <span className="truncate">{detail}</span>
      {children}
    </button>
  );
}

function describe({ id, kind, ready, address, problem, models, pullOffer }: Provider): string {
  const hosted = kind === "vendor" || kind === "preset";
  if (pullOffer) return t.models.needsModel;
  if (ready) return hosted ? t.models.keyFound : t.models.running(models.length);
  if (problem) return t.models.hasProblem;
  if (kind === "local") return t.models.notRunning;
  if (hosted || address) return t.models.noKey;
  return id === "compatible" ? t.models.noAddress : t.models.needsAddress;
}
