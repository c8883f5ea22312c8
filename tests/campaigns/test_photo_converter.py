import io
import os

import pytest
from PIL import Image, ImageCms
from pillow_heif import register_heif_opener

from campaigns.photos import converter, resizing
from campaigns.photos.limits import SIZES
from campaigns.photos.webp import validate_webp
from campaigns.rules.refusal import Refusal
from tests.photos import picture

register_heif_opener()
ORIENTATION, MAKE, GPS = 0x0112, 0x010F, 0x8825


@pytest.fixture
def convert(tmp_path):
    def in_this_process(content):
        (tmp_path / "original").write_bytes(content)
        return converter.convert(tmp_path / "original")

    return in_this_process


def opened(content):
    return Image.open(io.BytesIO(content))


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG"])
def test_a_photo_taken_sideways_is_turned_upright_and_loses_its_metadata(convert, kind):
    sideways, exif = Image.new("RGB", (128, 64), "blue"), Image.Exif()
    sideways.paste("red", (0, 0, 64, 64))
    # Orientation 6 puts the left edge at the top.
    exif.update({ORIENTATION: 6, MAKE: "Phonemaker", GPS: {1: "N"}})
    sideways.save(file := io.BytesIO(), kind, exif=exif.tobytes(), xmp=b"<x>Phonemaker</x>")
    images = convert(file.getvalue())
    large = opened(images["large"])
    assert large.size == (64, 128)
    assert large.getpixel((32, 20)) == pytest.approx((255, 0, 0), abs=8)
    assert large.info.keys() & {"exif", "xmp", "icc_profile"} == set()
    assert b"Phonemaker" not in images["large"] + images["small"]


def test_a_photo_becomes_a_small_square_and_a_large_one_of_its_own_shape(convert):
    images = convert(picture(size=(2000, 1500)))
    assert {name: opened(each).size for name, each in images.items()} == {"small": (192, 192), "large": (1280, 960)}


def test_a_photo_that_will_not_compress_still_fits_and_can_be_imported(convert):
    Image.frombytes("RGB", (640, 640), os.urandom(3 * 640 * 640)).save(file := io.BytesIO(), "JPEG", quality=95)
    images = convert(file.getvalue())
    assert {name: validate_webp(each, SIZES[name]) for name, each in images.items()} == images


def profile_with_red_and_blue_swapped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({"icc_profile": profile_with_red_and_blue_swapped()}, (0, 0, 255)),
        ({"icc_profile": b"broken"}, (255, 0, 0)),
        # CSS Color 4 gives sRGB's red as 0.9175, 0.2003, 0.1386 in Display P3.
        ({"kind": "HEIF", "colour": (234, 51, 35), "color_primaries": 12}, (255, 0, 0)),
        ({"kind": "PNG", "mode": "RGBA", "colour": (0, 0, 0, 0)}, (255, 255, 255)),
        ({"kind": "PNG", "mode": "P"}, (255, 0, 0)),
        ({"kind": "PNG", "mode": "I;16", "colour": 0x8000}, (128, 128, 128)),
        ({"mode": "CMYK", "colour": (0, 255, 255, 0)}, (255, 0, 0)),
    ],
)
def test_colours_come_out_as_they_were_meant(convert, options, shown):
    assert opened(convert(picture(**options))["large"]).getpixel((20, 20)) == pytest.approx(shown, abs=12)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<svg/>", "not a JPEG, HEIC or PNG"),
        (picture("GIF"), "not a JPEG, HEIC or PNG"),
        (picture("TIFF"), "not a JPEG, HEIC or PNG"),
        (picture()[:-30], "damaged"),
        (picture("HEIF")[:-10], "damaged"),
        (picture("PNG", (65_536, 1)), "pixels long"),
    ],
    ids=["SVG", "GIF", "TIFF", "half a JPEG", "half a HEIC", "a thread"],
)
def test_any_other_file_is_refused_with_the_cause(convert, content, cause):
    with pytest.raises(Refusal, match=cause):
        convert(content)


def test_too_many_pixels_are_refused_from_the_header_alone(convert):
    with pytest.raises(Refusal, match="61 megapixels, and the most is 60"):
        convert(picture("PNG", (10_000, 6_001), 0, "1")[:100])


def test_a_converter_that_takes_too_long_is_ended(monkeypatch, tmp_path):
    monkeypatch.setattr(resizing, "MOST_SECONDS", 0)
    with pytest.raises(Refusal, match="seconds to open"):
        resizing.resize(io.BytesIO(picture()), lock_file=tmp_path / "lock")
