"""Splits search results into pages, numbered from 1."""

from dataclasses import dataclass


@dataclass
class Page:
    items: list
    number: int
    pages: int

    @property
    def has_next(self):
        return self.number < self.pages


def paginate(items, number, size=10):
    pages = len(items) // size
    if number > pages:
        raise ValueError(f"there is no page {number}")
    first = (number - 1) * size
    return Page(items[first : first + size], number, pages)
