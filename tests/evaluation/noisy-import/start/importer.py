from decimal import Decimal, InvalidOperation

UNITS = {"Wh": 1, "kWh": 1000}


def parse(line):
    """Returns the meter's name and its reading in watt-hours."""
    meter, reading = line.split(";")
    number, unit = reading.split()
    try:
        return meter, int(Decimal(number) * UNITS[unit])
    except (InvalidOperation, KeyError) as error:
        raise ValueError(f"cannot read {reading!r}") from error
