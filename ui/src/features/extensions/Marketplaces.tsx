import { useState } from "react";
import { Button } from "../../components/Button";
import { Fold } from "../../components/Fold";
import { ErrorNotice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import type { Marketplace } from "../../generated/api";
import { t } from "../../messages";
import { useSourceCommand } from "../../state/extensions";
import { spellOut } from "../../text/spans";
import { FieldsForm } from "./FieldsForm";
import { OfferedPlugins } from "./OfferedPlugins";

export function Marketplaces({ marketplaces }: { marketplaces: Marketplace[] }) {
  const { mutate, isPending, error } = useSourceCommand("add_marketplace");
  return (
    <section>
      <div>
        <h2>{t.plugins.marketplaces}</h2>
        <p className="dim">{t.plugins.marketplacesHint}</p>
      </div>
      {marketplaces.length === 0 ? (
        <p className="rows dim">{t.plugins.noMarketplaces}</p>
      ) : (
        <ul className="rows" aria-label={t.plugins.marketplaces}>
          {marketplaces.map((marketplace) => (
            <MarketplaceRow key={marketplace.name} marketplace={marketplace} />
          ))}
        </ul>
      )}
      <FieldsForm
        fields={{ address: { label: t.plugins.marketplaceAddress, placeholder: t.plugins.marketplaceExample } }}
        action={t.plugins.addMarketplace}
        pending={isPending}
        error={error}
        onSubmit={(values, onSuccess) => mutate(values, { onSuccess })}
      >
        <Button disabled={isPending} onClick={() => mutate({ address: null })}>
          {t.plugins.addMarketplaceFolder}
        </Button>
      </FieldsForm>
      {isPending && (
        <p className="dim small" role="status">
          {t.plugins.addingMarketplace}
        </p>
      )}
    </section>
  );
}

function MarketplaceRow({ marketplace }: { marketplace: Marketplace }) {
  const { name, plugins, problem } = marketplace;
  const [open, setOpen] = useState(false);
  const remove = useSourceCommand("remove_marketplace");
  return (
    <li className="extension">
      <div className="beside extension-head">
        <Fold label={t.plugins.browse(spellOut(name))} open={open} onChange={setOpen} />
        <h3 className="spacer">
          <ShownText text={name} />
        </h3>
        <span className="dim small">{t.plugins.offered(plugins.length)}</span>
        <Button
          look="quiet"
          aria-label={t.plugins.removeMarketplace(spellOut(name))}
          disabled={remove.isPending}
          onClick={() => remove.mutate({ name })}
        >
          {t.extensions.remove}
        </Button>
      </div>
      {problem && (
        <p className="extension-problem small">
          <ShownText text={problem} />
        </p>
      )}
      {remove.error && <ErrorNotice error={remove.error} />}
      {open && <OfferedPlugins marketplace={marketplace} />}
    </li>
  );
}
