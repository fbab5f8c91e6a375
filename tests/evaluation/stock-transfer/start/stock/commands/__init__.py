from . import receive

COMMANDS = {"receive": receive.run}
