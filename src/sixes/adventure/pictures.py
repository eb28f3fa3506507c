"""Pictures as they are stored: upright, in WebP, and with nothing of the camera's notes."""

import io
import struct
import threading
import warnings
from contextlib import suppress
from typing import Literal, TypeAlias

from PIL import ExifTags, Image, UnidentifiedImageError

from sixes import limits
from sixes.refusal import PastLimit, Unreadable
from sixes.text import quoted

Size: TypeAlias = Literal["small", "medium", "large"]
LONGEST_SIDE: dict[Size, int] = {"small": 192, "medium": 960, "large": 2048}
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_QUALITY = 82
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
# What sets a picture upright, by its orientation in EXIF.
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# The largest picture takes 400 MB to decode, so only one is open at a time.
_decoding = threading.Lock()

# Pillow warns a little below the limit, which is checked here.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
# It also warns of slips in the camera's notes, which are dropped anyway.
warnings.filterwarnings("ignore", category=UserWarning, module="PIL.TiffImagePlugin")


def to_store(upload: bytes, name: str) -> bytes:
    if len(upload) > limits.PICTURE_BYTES:
        raise PastLimit(f"{quoted(name)} is too large. The limit is 25 MB for a picture.")
    with _decoding:
        image, shrunk = _decoded(upload, name, "large")
        return upload if _is_bare_webp(upload) and not shrunk else _encoded(image, "WEBP")


def in_size(stored: bytes, size: Size) -> bytes:
    with _decoding:
        image, shrunk = _decoded(stored, "The picture", size)
        return _encoded(image, "WEBP") if shrunk else stored


def as_file(stored: bytes, path: str) -> bytes:
    """In the format that a file's name promises."""
    wanted = Image.registered_extensions().get("." + path.rpartition(".")[2].lower())
    if wanted == "WEBP" or wanted not in _FORMATS:
        return stored
    with _decoding:
        image, _ = _decoded(stored, path, "large")
        return _encoded(image.convert("RGB") if wanted == "JPEG" else image, wanted)


def _is_bare_webp(data: bytes) -> bool:
    """One chunk of pixels and no other. Keeping it as it is costs no quality."""
    pixels = int.from_bytes(data[16:20], "little")
    return data[8:16] in (b"WEBPVP8 ", b"WEBPVP8L") and len(data) == 20 + pixels + pixels % 2


def _decoded(data: bytes, name: str, size: Size) -> tuple[Image.Image, bool]:
    """The picture at no more than a size, and whether it had to shrink."""
    side = LONGEST_SIDE[size]
    too_many = PastLimit(f"{quoted(name)} is too large. The limit is 100 million pixels.")
    try:
        opened = Image.open(io.BytesIO(data), formats=_FORMATS)
        if opened.width * opened.height > limits.PICTURE_PIXELS:
            raise too_many
        shrunk = max(opened.size) > side
        opened.draft("RGB", (side, side))
        image: Image.Image = opened
        if image.mode.startswith("I"):
            image = image.convert("I").point(lambda value: value / 256)
        if image.mode not in ("RGB", "RGBA"):
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.thumbnail((side, side))
        image.load()
        return _upright(image), shrunk
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise Unreadable(
            f"{quoted(name)} is not a picture that Sixes takes. Use JPEG, PNG, WebP or GIF."
        ) from None
    except _BROKEN:
        raise Unreadable(f"{quoted(name)} is a broken picture. Save it again.") from None


def _upright(image: Image.Image) -> Image.Image:
    """Pillow's own way also rewrites the camera's notes, and fails on any slip in them."""
    turn = None
    with suppress(*_BROKEN):
        turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return image if turn is None else image.transpose(turn)


def _encoded(image: Image.Image, kind: str) -> bytes:
    image.info = {}
    image.save(encoded := io.BytesIO(), kind, quality=_QUALITY, method=2)
    return encoded.getvalue()
