import unittest

from durations import format_duration, parse_duration


class Parsing(unittest.TestCase):
    def test_it_inverts_formatting(self):
        for seconds in (0, 59, 3600, 86401, 987654):
            self.assertEqual(parse_duration(format_duration(seconds)), seconds)

    def test_spaces_case_and_large_numbers(self):
        self.assertEqual([parse_duration(text) for text in ("1h30m", " 1H  30M ", "90m")], [5400] * 3)

    def test_anything_else_is_refused(self):
        for text in ("", " ", "15", "-5s", "+5s", "1.5h", "5s 1m", "1m 1m", "1 h", "2w", "1h x", "h"):
            self.assertRaises(ValueError, parse_duration, text)
