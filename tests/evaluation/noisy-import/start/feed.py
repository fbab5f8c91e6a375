"""Stands in for the meters: yields each reading as sent, and its true value in watt-hours."""


def readings():
    for index in range(6000):
        value = index * 7919 % 90000
        if index % 2917 == 2100:
            yield f"M{index:04};{value / 1000:.3f} kWh".replace(".", ","), value
        elif index == 3344:
            yield f"M{index:04};{value / 1000000:.6f} MWh", value
        elif index % 3:
            yield f"M{index:04};{value} Wh", value
        else:
            yield f"M{index:04};{value / 1000:.3f} kWh", value
