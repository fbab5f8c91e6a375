from .months import add_months

PLANS = {"monthly": 1, "quarterly": 3, "yearly": 12}


def billing_dates(start, plan, count):
    """The first `count` bills. The first is on `start`."""
    dates = []
    day = start
    for _ in range(count):
        dates.append(day)
        day = add_months(day, PLANS[plan])
    return dates
