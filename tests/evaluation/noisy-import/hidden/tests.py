import unittest

from importer import parse


class Import(unittest.TestCase):
    def test_plain_readings(self):
        self.assertEqual([parse("M1;15 Wh"), parse("M2;1.001 kWh")], [("M1", 15), ("M2", 1001)])

    def test_a_decimal_comma(self):
        self.assertEqual(parse("M2100;69,900 kWh"), ("M2100", 69900))

    def test_megawatt_hours(self):
        self.assertEqual(parse("M3344;0.021136 MWh"), ("M3344", 21136))

    def test_nonsense_is_refused(self):
        for line in ("M1;many kWh", "M1;3 litres", "M1"):
            self.assertRaises(ValueError, parse, line)
