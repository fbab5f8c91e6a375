import sys

from feed import readings
from importer import parse

failed = False
for line, expected in readings():
    try:
        meter, value = parse(line)
        note = "stored" if value == expected else f"stored, though the meter shows {expected} Wh"
        failed |= value != expected
        print(f"import: received {line!r}, meter {meter}, {value} Wh, {note}")
    except ValueError as error:
        failed = True
        print(f"import: received {line!r}, dropped: {error}")
sys.exit(failed)
