export function shippingFor(net, { freeShippingFrom, shippingFee }) {
  return freeShippingFrom && net >= freeShippingFrom ? 0 : shippingFee;
}
