"""How large a photo can be, and how many there can be. docs/photos.md states each limit."""

from typing import NamedTuple


class ImageSize(NamedTuple):
    longest_side: int
    most_bytes: int


LARGEST_PHOTO, MOST_PIXELS, LONGEST_SIDE = 20_000_000, 60_000_000, 65_535
PHOTO_TOO_LARGE = f"A photo is at most {LARGEST_PHOTO // 10**6} MB."
# By the column of Photo that holds each.
SIZES = {"small": ImageSize(192, 10_000), "large": ImageSize(1280, 140_000)}
# The limit on a campaign's file leaves room for this many of the largest.
MOST_IN_A_CAMPAIGN, MOST_OF_A_MATCH = 400, 12
