import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { isComposing } from "../../components/keyboard";
import { Menu } from "../../components/Menu";
import { MenuItem } from "../../components/MenuItem";
import { TextField } from "../../components/TextField";
import type { Server, Shown } from "../../generated/api";
import { t } from "../../messages";
import { showToast } from "../../state/toasts";
import { parseAddress } from "../../text/address";
import { spellOut } from "../../text/spans";

interface Props {
  servers: Server[];
  server: Server;
  path: Shown;
  onGo: (server: Server, path: string) => void;
  onReload: () => void;
}

export function AddressBar({ servers, server, path, onGo, onReload }: Props) {
  const [typed, setTyped] = useState<string | null>(null);
  const host = t.preview.host(server.port);

  function go() {
    if (typed === null) return onReload();
    const address = parseAddress(typed, server.port);
    const wanted = servers.find(({ port }) => port === address?.port);
    if (!address || !wanted) return showToast({ kind: "note", text: t.preview.notServed });
    setTyped(null);
    onGo(wanted, address.path);
  }

  const items = servers.map((one) => (
    <MenuItem
      key={one.port}
      label={t.preview.host(one.port)}
      hint={spellOut(one.job.description ?? one.job.command).slice(0, 60)}
      checked={one === server}
      onSelect={() => one === server || onGo(one, "/")}
    />
  ));
  return (
    <div className="address-bar">
      <Menu label={t.common.choice(t.preview.port, host)} items={items}>
        {host}
        <ChevronDown />
      </Menu>
      <TextField
        label={t.preview.address}
        value={typed ?? spellOut(path)}
        onChange={setTyped}
        onEnter={go}
        onBlur={() => setTyped(null)}
        onKeyDown={(event) => {
          if (event.key !== "Escape" || typed === null || isComposing(event.nativeEvent)) return;
          event.preventDefault();
          setTyped(null);
        }}
      />
    </div>
  );
}
