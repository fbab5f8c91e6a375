import contextlib
import io
import json
import tempfile
import unittest

from expenses.cli import main

LEDGER = [
    ("2024-03-01", "travel", 900),
    ("2024-03-09", 'food, "fresh"', 12000),
    ("2024-03-31", "books", 900),
    ("2024-03-05", "refund", -5),
    ("2023-03-02", "travel", 50),
]


def run(*arguments):
    with tempfile.NamedTemporaryFile("w") as file, contextlib.redirect_stdout(io.StringIO()) as out:
        for date, category, cents in LEDGER:
            print(json.dumps({"date": date, "category": category, "cents": cents}), file=file, flush=True)
        main([file.name, *arguments])
    return out.getvalue()


class Report(unittest.TestCase):
    def test_text_is_unchanged(self):
        self.assertEqual(run(), 'books: 9.00\nfood, "fresh": 120.00\nrefund: -0.05\ntravel: 9.50\n')

    def test_a_month_as_text(self):
        self.assertEqual(run("--month", "2023-03", "--format", "text"), "travel: 0.50\n")

    def test_csv_is_ranked_and_quoted(self):
        expected = 'category,total\n"food, ""fresh""",120.00\nbooks,9.00\ntravel,9.00\nrefund,-0.05\n'
        self.assertEqual(run("--format", "csv", "--month", "2024-03"), expected)
        self.assertEqual(run("--format", "csv", "--month", "2020-01"), "category,total\n")

    def test_a_wrong_month_is_a_usage_error(self):
        for month in ("2024-13", "2024-00", "2024-3", "2024-03-01", "March"):
            with self.assertRaises(SystemExit) as caught:
                run("--month", month)
            self.assertEqual(caught.exception.code, 2)
