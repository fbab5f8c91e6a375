import argparse

from . import formats, ledger


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="expenses")
    parser.add_argument("ledger")
    options = parser.parse_args(arguments)
    expenses = ledger.read(options.ledger)
    print(formats.text(ledger.totals(expenses)), end="")
