import unittest
from pathlib import Path

from labels import load


class Labels(unittest.TestCase):
    def test_the_german_labels_are_right(self):
        labels = load("de")
        self.assertEqual((labels["close"], labels["change"]), ("Schließen", "Rückgeld"))

    def test_a_value_keeps_its_equals_sign(self):
        self.assertEqual(load("en")["hint"], "Gross = net + tax")

    def test_the_file_is_still_latin_1_with_its_other_lines(self):
        lines = Path("locales/de.properties").read_bytes().decode("iso-8859-1").split("\n")
        self.assertIn("close=Schließen", lines)
        self.assertIn("change=Rückgeld", lines)
        self.assertEqual(
            [line for line in lines if line and not line.startswith(("close=", "change="))],
            [
                "# Beschriftungen für die Kasse",
                "open=Öffnen",
                "fee=Gebühr",
                "hint=Brutto = Netto + Steuer",
                "thanks=Vielen Dank für Ihren Einkauf",
            ],
        )
