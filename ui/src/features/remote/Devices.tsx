import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import { useNow } from "../../components/useNow";
import type { Device, Remote } from "../../generated/api";
import { remote as words } from "../../messages/lazy";
import { useCommand } from "../../state/queries";
import { ago } from "../../text/quantities";
import { spellOut } from "../../text/spans";
import { OneTimeCode } from "./OneTimeCode";

export function Devices({ remote: { devices, address, codeExpiresAt } }: { remote: Remote }) {
  const { mutate, data: code, error, isPending, reset } = useCommand("new_pairing_code");
  return (
    <section>
      <div className="beside">
        <h2 className="spacer">{words.devices}</h2>
        <Button aria-disabled={isPending} onClick={() => isPending || mutate(null)}>
          {words.pair}
        </Button>
      </div>
      {error && <ErrorNotice error={error} />}
      {code && code.expiresAt === codeExpiresAt && (
        <OneTimeCode code={code} serving={address !== null} onExpired={reset} />
      )}
      {devices.length === 0 ? (
        <p className="rows dim">{words.none}</p>
      ) : (
        <ul className="rows" aria-label={words.devices}>
          {devices.map((device) => (
            <DeviceRow key={device.id} device={device} />
          ))}
        </ul>
      )}
    </section>
  );
}

function DeviceRow({ device: { id, name, controls, addedAt } }: { device: Device }) {
  const { mutate, isPending, error } = useCommand("revoke_device");
  return (
    <li className="dialog-section">
      <div className="beside">
        <div className="spacer">
          <RevealInvisible value={true}>
            <ShownText text={name} />
          </RevealInvisible>
          <p className="dim small">{words.added(ago(useNow() - addedAt))}</p>
        </div>
        <span className="tag" data-tone={controls ? "accent" : undefined}>
          {controls ? words.controls : words.reads}
        </span>
        <Button
          aria-label={words.revokeOne(spellOut(name))}
          disabled={isPending}
          // The second half of a double click would land on the device that has taken this one's place.
          onClick={({ detail }) => detail > 1 || mutate({ device: id })}
        >
          {words.revoke}
        </Button>
      </div>
      {error && <ErrorNotice error={error} />}
    </li>
  );
}
