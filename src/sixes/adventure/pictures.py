"""Pictures as they are stored: upright, in WebP, and with nothing of the camera's notes."""

import io
import threading
import warnings
from typing import Literal, TypeAlias

from PIL import Image, ImageOps, UnidentifiedImageError

from sixes import limits
from sixes.refusal import PastLimit, Unreadable
from sixes.text import quoted

Size: TypeAlias = Literal["small", "medium", "large"]
LONGEST_SIDE: dict[Size, int] = {"small": 192, "medium": 960, "large": 2048}
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
_QUALITY = 82
# The largest picture takes 400 MB to decode, so only one is open at a time.
_decoding = threading.Lock()

# Pillow warns a little below the limit, which is checked here.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)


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
        return ImageOps.exif_transpose(image), shrunk
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise Unreadable(
            f"{quoted(name)} is not a picture that Sixes takes. Use JPEG, PNG, WebP or GIF."
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError):
        raise Unreadable(f"{quoted(name)} is a broken picture. Save it again.") from None


def _encoded(image: Image.Image, kind: str) -> bytes:
    image.info = {}
    image.save(encoded := io.BytesIO(), kind, quality=_QUALITY, method=2)
    return encoded.getvalue()
