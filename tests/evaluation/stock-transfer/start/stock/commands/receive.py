from ..errors import StockError


def run(store, sku, site, quantity):
    if quantity <= 0:
        raise StockError("bad_quantity")
    store.levels[site, sku] = store.levels.get((site, sku), 0) + quantity
    store.journal.append(("receive", sku, site, quantity))
