import json
from collections import Counter


def read(path):
    """Each line is an object with `date` (YYYY-MM-DD), `category` and `cents`."""
    with open(path, encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.strip()]


def totals(expenses):
    sums = Counter()
    for expense in expenses:
        sums[expense["category"]] += expense["cents"]
    return sums
