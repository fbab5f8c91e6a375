const DEFAULTS = { taxRate: 0.2, shippingFee: 490, freeShippingFrom: 5000 };

export function withDefaults(settings) {
  const given = Object.entries(settings).filter(([, value]) => value);
  return { ...DEFAULTS, ...Object.fromEntries(given) };
}
