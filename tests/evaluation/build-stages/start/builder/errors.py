class BuildError(Exception):
    """A fault in the build file, shown to the user without a traceback."""


class UnknownTarget(BuildError):
    def __init__(self, name):
        super().__init__(f"no target is named {name}")
        self.name = name
