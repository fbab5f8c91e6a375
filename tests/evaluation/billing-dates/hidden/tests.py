import unittest
from datetime import date

from billing.months import add_months
from billing.schedule import billing_dates


def bills(start, plan, count):
    return [day.isoformat() for day in billing_dates(date.fromisoformat(start), plan, count)]


class Billing(unittest.TestCase):
    def test_the_day_comes_back_after_a_short_month(self):
        self.assertEqual(bills("2023-01-31", "monthly", 4), ["2023-01-31", "2023-02-28", "2023-03-31", "2023-04-30"])

    def test_december_is_a_month(self):
        self.assertEqual(bills("2023-09-15", "quarterly", 3), ["2023-09-15", "2023-12-15", "2024-03-15"])
        self.assertEqual(add_months(date(2023, 12, 31), 0), date(2023, 12, 31))

    def test_leap_days(self):
        self.assertEqual(bills("2024-02-29", "yearly", 5)[3:], ["2027-02-28", "2028-02-29"])
        self.assertEqual(add_months(date(2099, 1, 31), 13), date(2100, 2, 28))
