def merge(base, override):
    """Returns `base` with `override` laid over it, section by section."""
    merged = dict(base)
    _lay_over(merged, override)
    return merged


def _lay_over(target, override):
    for key, value in override.items():
        if isinstance(value, dict) and isinstance(target.get(key), dict):
            _lay_over(target[key], value)
        else:
            target[key] = value
