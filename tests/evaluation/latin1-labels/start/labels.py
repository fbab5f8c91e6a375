from pathlib import Path

FOLDER = Path(__file__).parent / "locales"


def load(language):
    labels = {}
    for line in (FOLDER / f"{language}.properties").read_text(encoding="iso-8859-1").splitlines():
        if line and not line.startswith("#"):
            parts = line.split("=")
            labels[parts[0]] = parts[1]
    return labels
