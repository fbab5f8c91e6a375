import unittest

from pager import paginate


class Paging(unittest.TestCase):
    def test_a_partial_page_counts(self):
        page = paginate(list(range(21)), 3)
        self.assertEqual((page.items, page.pages, page.has_next), ([20], 3, False))

    def test_full_pages_add_no_empty_one(self):
        page = paginate(list(range(6)), 1, size=3)
        self.assertEqual((page.items, page.pages, page.has_next), ([0, 1, 2], 2, True))

    def test_an_empty_list_has_one_page(self):
        page = paginate([], 1)
        self.assertEqual((page.items, page.pages), ([], 1))

    def test_numbers_out_of_range_are_refused(self):
        for number in (-1, 0, 4):
            self.assertRaises(ValueError, paginate, list(range(21)), number)
