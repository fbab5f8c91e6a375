DEFAULTS = {
    "mail": {"sender": "portal@example.org", "retry": {"times": 3, "seconds": 60}},
    "plugins": ["search"],
    "theme": "light",
}
