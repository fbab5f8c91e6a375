import { unpair } from "../../bridge/http/session";
import { Button } from "../../components/Button";
import { pairing as words } from "../../messages/lazy";

export default function DeviceSettings() {
  return (
    <section>
      <h2>{words.device}</h2>
      <p className="dim">{words.deviceHint}</p>
      <div>
        <Button onClick={unpair}>{words.unpair}</Button>
      </div>
      <p className="dim small">{words.unpairHint}</p>
    </section>
  );
}
