import unittest
from pathlib import Path

from stock import Store
from stock.errors import StockError


class Transfer(unittest.TestCase):
    def setUp(self):
        self.store = Store()
        self.store.execute("receive", sku="bolt", site="north", quantity=5)

    def transfer(self, source, target, quantity):
        return self.store.execute("transfer", sku="bolt", source=source, target=target, quantity=quantity)

    def test_stock_moves_and_is_journalled_once(self):
        self.assertIsNone(self.transfer("north", "south", 2))
        self.assertEqual(self.store.levels, {("north", "bolt"): 3, ("south", "bolt"): 2})
        self.assertEqual(self.store.journal[1:], [("transfer", "bolt", "north", "south", 2)])

    def test_an_empty_entry_is_deleted(self):
        self.transfer("north", "south", 2)
        self.transfer("north", "south", 3)
        self.assertEqual(self.store.levels, {("south", "bolt"): 5})

    def test_refusals_have_codes_and_change_nothing(self):
        cases = [
            ("north", "south", -1, "bad_quantity"),
            ("north", "south", 6, "short"),
            ("east", "south", 1, "short"),
            ("north", "north", 1, "no_effect"),
        ]
        for *arguments, code in cases:
            with self.assertRaises(StockError) as caught:
                self.transfer(*arguments)
            self.assertEqual(caught.exception.code, code)
        self.assertEqual((self.store.levels, len(self.store.journal)), ({("north", "bolt"): 5}, 1))

    def test_the_change_is_listed(self):
        self.assertIn("- Add `transfer`", Path("CHANGES.md").read_text().split("## Unreleased")[1].split("## 1.0")[0])
