"""Running the converter in a process of its own, which gives back all of its memory as it ends."""

import fcntl
import logging
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO

from campaigns.photos.limits import SIZES
from campaigns.rules.refusal import Refusal

MOST_SECONDS = 30
PACKAGES = Path(__file__).parents[2]
logger = logging.getLogger(__name__)


def resize(original: IO[bytes], *, lock_file: Path) -> dict[str, bytes]:
    """The image for each of SIZES. Of all the threads and processes that share `lock_file`, one converts at a time."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with (folder / "original").open("wb") as copy:
            shutil.copyfileobj(original, copy)
        with lock_file.open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            _run_converter(folder)
        if (refusal := folder / "refusal").exists():
            raise Refusal(refusal.read_text(encoding="utf-8"), field="file")
        return {size: (folder / size).read_bytes() for size in SIZES}


def _run_converter(folder: Path) -> None:
    command = [sys.executable, "-m", "campaigns.photos.converter", str(folder)]
    try:
        subprocess.run(command, cwd=PACKAGES, capture_output=True, timeout=MOST_SECONDS, check=True)
    except subprocess.TimeoutExpired:
        raise Refusal(
            f"That photo took over {MOST_SECONDS} seconds to open. Try a smaller one.", field="file"
        ) from None
    except subprocess.CalledProcessError as error:
        logger.error("The photo converter ended with %s: %s", error.returncode, error.stderr.decode(errors="replace"))
        raise Refusal("The server could not open that photo. Try a smaller one.", field="file") from None
