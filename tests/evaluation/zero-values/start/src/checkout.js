import { lineOf } from "./cart/lines.js";
import { shippingFor } from "./delivery/shipping.js";
import { withDefaults } from "./shop/settings.js";
import { taxOn } from "./tax/tax.js";

/** All amounts are in cents. */
export function checkout(entries, shopSettings = {}) {
  const settings = withDefaults(shopSettings);
  const lines = entries.map(lineOf);
  const net = lines.reduce((sum, line) => sum + line.net, 0);
  const tax = lines.reduce((sum, line) => sum + taxOn(line, settings), 0);
  const shipping = shippingFor(net, settings);
  return { net, tax, shipping, total: net + tax + shipping };
}
