import secrets
import tempfile
from pathlib import Path


def stored_secret(folder: Path) -> str:
    """The site's secret key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    if not path.exists():
        # Moved into place whole, so that a crash cannot leave an empty key behind.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
