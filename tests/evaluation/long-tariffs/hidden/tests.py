import unittest

from tariffs import quote

LIMITS = (500, 2000, 5000, 20000)


class Quotes(unittest.TestCase):
    def test_a_limit_belongs_to_its_band(self):
        for limit in LIMITS:
            self.assertEqual(quote("A03", "standard", limit), quote("A03", "standard", limit - 1))
        self.assertRaises(ValueError, quote, "A03", "standard", 20001)

    def test_every_price_is_as_agreed(self):
        zones = [f"{region}{number:02}" for region in "ACEMNRS" for number in range(1, 21)]
        for index, zone in enumerate(zones):
            for limit, base in zip(LIMITS, (300, 465, 820, 1500), strict=True):
                standard = base + 5 * index
                self.assertEqual(quote(zone, "standard", limit - 1), standard, zone)
                self.assertEqual(quote(zone, "express", limit - 1), standard + 450, zone)
