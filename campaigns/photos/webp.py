"""Checking an image that came in a campaign's file, without decoding it."""

import struct

from campaigns.photos.limits import ImageSize

# RFC 9649's simple lossy format: the RIFF header, one chunk, and in it a key frame's tag, start code and size.
HEADER = struct.Struct("<4sI8sI3x3sHH")


def validate_webp(content: bytes, size: ImageSize) -> bytes:
    """Raises ValueError unless it is laid out as the converter writes: one still picture, and no metadata."""
    *layout, width, height = HEADER.unpack_from(content.ljust(HEADER.size))
    if layout != [b"RIFF", len(content) - 8, b"WEBPVP8 ", len(content) - 20, b"\x9d\x01\x2a"]:
        raise ValueError("it is not a WebP image as this app writes them")
    if len(content) > size.most_bytes or max(width, height) > size.longest_side:
        raise ValueError(f"it is over {size.most_bytes:,} bytes or {size.longest_side:,} pixels a side")
    return content
