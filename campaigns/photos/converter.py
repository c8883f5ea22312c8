"""The program that decodes a photo: `python -m campaigns.photos.converter FOLDER`.

It reads the folder's `original`, and writes `small` and `large` beside it, or else `refusal` with the reason. Decoding
takes more memory than the server may use, so the server never imports this.
"""

import io
import os
import sys
from pathlib import Path

from PIL import Image, ImageCms, ImageFilter, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from campaigns.photos.limits import LONGEST_SIDE, MOST_PIXELS, SIZES, ImageSize
from campaigns.rules.refusal import Refusal

FORMATS = ("JPEG", "HEIF", "PNG")
QUALITIES = (82, 70, 55)
# A HEIC may name its colours by this code from ITU-T H.273, and carry no profile.
DISPLAY_P3 = 12
LINEAR_P3_TO_SRGB = ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983))


def convert(original: Path) -> dict[str, bytes]:
    try:
        picture = _decode(original)
    except UnidentifiedImageError:
        raise Refusal("That is not a JPEG, HEIC or PNG photo.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Refusal("That photo is damaged, or was cut short.") from None
    square = ImageOps.fit(picture, (SIZES["small"].longest_side,) * 2, Image.Resampling.LANCZOS)
    return {"small": encode(square, SIZES["small"]), "large": encode(picture, SIZES["large"])}


def _decode(original: Path) -> Image.Image:
    """The photo at the large size, upright and in sRGB, as pixels alone."""
    image: Image.Image = Image.open(original, formats=FORMATS)
    if (pixels := image.width * image.height) > MOST_PIXELS:
        raise Refusal(f"That photo is {-(-pixels // 10**6):,} megapixels, and the most is {MOST_PIXELS // 10**6}.")
    if max(image.size) > LONGEST_SIDE:
        raise Refusal(f"That photo is more than {LONGEST_SIDE:,} pixels long.")
    large = (SIZES["large"].longest_side,) * 2
    # A JPEG is then decoded at a fraction of its size.
    image.draft(None, large)
    if image.mode == "I;16":
        image = image.point(lambda grey: grey / 256).convert("L")
    elif image.mode in ("1", "P"):
        image = image.convert("RGBA")
    # Shrink it first, since each later step makes a copy.
    image.thumbnail(large, Image.Resampling.LANCZOS)
    image = ImageOps.exif_transpose(image)
    picture = Image.new("RGB", image.size, "white")
    picture.paste(_in_srgb(image), mask=image.convert("RGBA") if image.has_transparency_data else None)
    return picture


def _in_srgb(image: Image.Image) -> Image.Image:
    opaque = image.convert({"RGBA": "RGB", "LA": "L"}.get(image.mode, image.mode))
    if profile := image.info.get("icc_profile"):
        try:
            opaque = ImageCms.profileToProfile(opaque, io.BytesIO(profile), _srgb(), outputMode="RGB") or opaque
        except ImageCms.PyCMSError:
            # A browser shows a photo whose profile is broken as if it had none.
            return opaque.convert("RGB")
    elif image.info.get("nclx_profile", {}).get("color_primaries") == DISPLAY_P3:
        return opaque.convert("RGB").filter(ImageFilter.Color3DLUT.generate(33, _p3_to_srgb))
    return opaque.convert("RGB")


def _srgb() -> ImageCms.ImageCmsProfile:
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))


def _p3_to_srgb(*colour: float) -> tuple[float, ...]:
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in colour]
    mixed = (max(0, sum(a * b for a, b in zip(row, linear, strict=True))) for row in LINEAR_P3_TO_SRGB)
    return tuple(each * 12.92 if each <= 0.0031308 else 1.055 * each ** (1 / 2.4) - 0.055 for each in mixed)


def encode(picture: Image.Image, size: ImageSize, effort: int = 4) -> bytes:
    """As WebP, giving up first quality and then pixels until it fits. `effort` runs from 0, the quickest, to 6."""
    for quality in QUALITIES:
        picture.save(out := io.BytesIO(), "WEBP", quality=quality, method=effort)
        if out.tell() <= size.most_bytes:
            return out.getvalue()
    return encode(ImageOps.scale(picture, 0.75), size, effort)


def main(folder: Path) -> None:
    # Pages and wagers come first.
    os.nice(10)
    # _decode has a lower limit, whose refusal says what it is.
    Image.MAX_IMAGE_PIXELS = None
    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        for name, content in convert(folder / "original").items():
            (folder / name).write_bytes(content)
    except Refusal as refusal:
        (folder / "refusal").write_text(str(refusal), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
