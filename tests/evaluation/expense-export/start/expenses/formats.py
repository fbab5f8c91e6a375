def text(totals):
    return "".join(f"{category}: {cents / 100:.2f}\n" for category, cents in sorted(totals.items()))
