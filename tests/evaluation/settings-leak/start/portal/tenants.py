from .defaults import DEFAULTS
from .layers import merge


class Tenants:
    def __init__(self, overrides):
        self.overrides = overrides

    def settings(self, tenant):
        if tenant not in self.overrides:
            return DEFAULTS
        return merge(DEFAULTS, self.overrides[tenant])
