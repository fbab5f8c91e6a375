from .commands import COMMANDS


class Store:
    def __init__(self):
        self.levels = {}
        self.journal = []

    def execute(self, command, **arguments):
        return COMMANDS[command](self, **arguments)
