"""`python -m pitfighter.sample.art FOLDER` reads a list of PictureSpecs, and writes `0.small`, `0.large` and so on."""

import os
import sys
from pathlib import Path

from campaigns.photos.converter import encode
from campaigns.photos.limits import SIZES
from pitfighter.sample.art import scenes
from pitfighter.sample.art.subjects import PICTURE_SPECS

KINDS = {"portrait": scenes.draw_portrait, "banner": scenes.draw_team, "fight": scenes.draw_fight}


def main(folder: Path) -> None:
    # Pages and wagers come first.
    os.nice(10)
    for number, spec in enumerate(PICTURE_SPECS.validate_json(sys.stdin.read())):
        for size, image in KINDS[spec.kind](spec).items():
            (folder / f"{number}.{size}").write_bytes(encode(image, SIZES[size], effort=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
