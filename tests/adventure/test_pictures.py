import io
import struct
import zlib

import pytest
from PIL import Image, ImageOps
from PIL.PngImagePlugin import PngInfo

from sixes import Refusal
from sixes.adventure.pictures import to_store
from sixes.engine.seat import GM, SCREEN
from sixes.store.files import name_of
from sixes.table.pictures import Upload, picture_for, put_up

from adventuring import files_of, picture, started, with_cast, write

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def opened(data):
    return Image.open(io.BytesIO(data))


def claiming(width, height):
    """A tiny PNG whose header gives this size."""
    data = picture()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def exif(orientation):
    notes = Image.Exif()
    notes.update({0x112: orientation, 0x10F: "MARKER", 0x11A: 72.0})
    notes.get_ifd(0x8825)[0x12] = "MARKER"
    return notes


def file_of(color):
    return name_of(to_store(picture(color), ""))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP"])
def test_every_kind_is_stored_as_webp_which_is_then_kept_as_it_is(kind):
    stored = to_store(picture(kind=kind), "a")
    assert (opened(stored).format, opened(stored).size, to_store(stored, "a")) == (
        "WEBP",
        (8, 4),
        stored,
    )


@pytest.mark.parametrize(
    ("mode", "color", "pixel"),
    [
        ("RGBA", (0, 0, 0, 0), (0, 0, 0, 0)),
        ("I;16", 0x8000, (128, 128, 128, 255)),
        ("1", 1, (255,) * 4),
    ],
)
def test_clear_and_grey_pictures_keep_their_look(mode, color, pixel):
    Image.new(mode, (8, 8), color).save(file := io.BytesIO(), "PNG")
    stored = opened(to_store(file.getvalue(), "a")).convert("RGBA")
    assert stored.getpixel((0, 0)) == pytest.approx(pixel, abs=2)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_upright(orientation):
    def corners(image):
        shades = image.convert("L").resize((2, 2), Image.Resampling.BOX).tobytes()
        return image.size, [shade > 128 for shade in shades]

    photograph = Image.new("L", (64, 32))
    photograph.paste(255, (0, 0, 32, 16))
    photograph.save(file := io.BytesIO(), "JPEG", exif=exif(orientation))
    upright = ImageOps.exif_transpose(opened(file.getvalue()))
    assert corners(opened(to_store(file.getvalue(), "a"))) == corners(upright)


def test_a_slip_in_the_cameras_notes_does_not_cost_the_picture():
    sound = picture(kind="JPEG", exif=exif(6))
    # The maker's name goes under the tag of a number.
    slipped = sound.replace(b"\x01\x0f\x00\x02", b"\x01\x00\x00\x02")
    assert (slipped != sound, opened(to_store(slipped, "a")).size) == (True, (4, 8))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_metadata_is_dropped(kind):
    (text := PngInfo()).add_text("Author", "MARKER")
    upload = picture(kind=kind, exif=exif(1), xmp=b"MARKER", comment="MARKER", pnginfo=text)
    assert (b"MARKER" in upload, b"MARKER" in to_store(upload, "a")) == (True, False)


def test_what_trails_a_webp_is_dropped():
    assert b"MARKER" not in to_store(picture(kind="WEBP") + b"MARKER", "a")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is not a picture"),
        (lambda: SVG, "is not a picture"),
        (lambda: picture(kind="TIFF"), "is not a picture"),
        (lambda: picture(size=(99, 99))[:-60], "is a broken picture"),
        (lambda: picture().ljust(25 * 2**20 + 1), "is too large. The limit is 25 MB"),
        (lambda: claiming(10_001, 10_000), "is too large. The limit is 100 million pixels"),
        (lambda: claiming(2**30, 2**30), "is too large. The limit is 100 million pixels"),
    ],
    ids=["empty", "SVG", "TIFF", "cut off", "large", "many pixels", "a bomb"],
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_bad_picture_is_refused_by_name_or_is_a_problem_on_its_line(vital, make, cause):
    write(make(), "bad.png")
    assert f"'bad.png' {cause}" in vital.refused("handout bad.png")
    assert files_of(vital) == {}
    assert f"Line 5: 'bad.png' {cause}" in vital(
        f"adventure check {write(with_cast('![](bad.png)'))}"
    )


def test_each_size_is_made_when_it_is_first_asked_for(vital):
    vital(f"backdrop {write(picture(size=(3_000, 300)), 'a.png')}")
    file, sizes = vital.game.bookmark.backdrop, ("small", "medium", "large")
    served = [picture_for(vital.table, SCREEN.id, file, size) for size in sizes]
    assert [opened(data).width for data in served] == [192, 960, 2_048]
    assert picture_for(vital.table, SCREEN.id, file, "small") == served[0]
    assert list(files_of(vital)) == [file]


def test_a_picture_is_served_to_players_only_once_it_is_shown():
    colors = "red", "green", "blue", "white"
    for color in colors:
        write(picture(color), f"{color}.png")
    text = with_cast("![](red.png)\n\n![Map](green.png)\n\nNPCs: Ghoul (masked)\n## Barn\nx")
    terminal = started(
        text.replace("## Ghoul", "## Ghoul\n![](blue.png)").replace(
            "# Test", "# Test\n![](white.png)"
        )
    )
    ann = terminal.seat("Ann", "Marl")

    def served(seat=ann.seat):
        found = [c for c in colors if picture_for(terminal.table, seat, file_of(c), "small")]
        assert seat == GM.id or found == [c for c in colors if file_of(c) in ann.everything()]
        return found

    assert (served(GM.id), served()) == (list(colors), [])
    terminal("adventure go", "adventure do 2")
    assert served() == ["red"]
    terminal("stage Ghoul", "adventure do 1")
    assert served() == served(SCREEN.id) == ["red", "green", "blue"]
    terminal("undo", "adventure go")
    assert [c for c in colors if picture_for(terminal.table, ann.seat, file_of(c), "large")] == [
        "red"
    ]


def test_what_is_no_picture_of_this_game_is_served_to_nobody():
    terminal = started(
        with_cast("x"), f"handout {write(picture(), 'a.png')}", "adventure start test.md"
    )
    files = terminal.game.bookmark.adventure, file_of("red"), "", "../games.db", "%"
    assert [picture_for(terminal.table, GM.id, file, "large") for file in files] == [None] * 5


def test_a_player_puts_up_only_their_own_portrait(vital):
    ann, upload = vital.seat("Ann", "Jo"), Upload("me.png", picture())
    for use, words in ("portrait", "Reis"), ("backdrop", ""), ("handout", "Me"):
        with pytest.raises(Refusal):
            put_up(vital.table, use, upload, words, ann.seat)
    assert files_of(vital) == {}
    put_up(vital.table, "portrait", upload, "Jo", ann.seat)
    assert ann.view.character("Jo").portrait == file_of("red")


def test_a_backdrop_dresses_the_scene_or_begins_a_new_one(vital):
    assert vital(f"backdrop {write(picture(), 'a.png')} The inn") == "Scene: The inn\n"
    assert vital(f"backdrop {write(picture('blue'), 'b.png')}") == "The backdrop is up.\n"
    assert (vital.game.bookmark.scene, vital.game.bookmark.backdrop) == ("The inn", file_of("blue"))
