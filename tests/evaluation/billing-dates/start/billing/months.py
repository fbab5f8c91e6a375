from datetime import date

DAYS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]


def add_months(day, months):
    total = day.month + months
    year, month = day.year + total // 12, total % 12
    return date(year, month, min(day.day, DAYS[month - 1]))
