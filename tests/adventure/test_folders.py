"""Where a text and its pictures may come from."""

import zipfile
from pathlib import Path

import pytest

from adventuring import picture, with_cast, write, zipped
from terminal import Terminal

TEXT = with_cast("![](art/yard.png)")


def checked(location):
    """Whether the scene has its backdrop, and the problems."""
    facts = Terminal().json(f"adventure check {location}")
    return facts["scenes"][0]["backdrop"], [problem["text"] for problem in facts["problems"]]


def refusal(location):
    return Terminal().attempt(f"adventure check {location}")[1]


@pytest.fixture(params=["folder", "zip"])
def packed(request):
    """Puts files in a folder, or in a zip of one, and gives its name."""

    def pack(members):
        if request.param == "zip":
            return write(
                zipped({f"tale/{name}": body for name, body in members.items()}), "tale.zip"
            )
        for name, body in members.items():
            write(body, f"tale/{name}")
        return "tale"

    return pack


def test_the_text_is_found_among_other_files(packed):
    others = dict.fromkeys(["README.md", "._a.md", "old/b.md", "notes.txt"], "x")
    assert checked(packed({"a.md": TEXT, "art/yard.png": picture(), **others})) == (True, [])


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"a.txt": TEXT}, "holds no Markdown file"),
        ({"a.md": TEXT, "b.md": TEXT}, "Name one, or keep one"),
        ({"a.md": TEXT.encode("utf-16")}, "is not UTF-8"),
        ({"a.md": TEXT.ljust(2 * 2**20 + 1)}, "The limit is 2 MB"),
    ],
    ids=range(4),
)
def test_without_one_sound_text_it_is_refused(packed, members, cause):
    assert cause in refusal(packed(members))


@pytest.mark.parametrize(
    ("path", "file"),
    [
        ("./Art/YARD.png", "art/yard.png"),
        ("art\\yard.png", "art/yard.png"),
        ("the%20yard.png", "the yard.png"),
        ("<the yard.png>", "the yard.png"),
        ("the yard.png", "the yard.png"),
        ('yard.png "The yard"', "yard.png"),
        ("<At 9.41\u202fAM.png>", "At 9.41\u202fAM.png"),
        ("café.png", "cafe\u0301.png"),
    ],
    ids=range(8),
)
def test_a_path_is_taken_as_any_editor_writes_it(packed, path, file):
    assert checked(packed({"a.md": with_cast(f"![]({path})"), file: picture()})) == (True, [])


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("../private.png", "outside"),
        ("art/../../private.png", "outside"),
        ("%2E%2E/private.png", "outside"),
        ("..%5Cprivate.png", "outside"),
        ("{here}/private.png", "outside"),
        ("C:/private.png", "outside"),
        ("a%00.png", "outside"),
        ("https://example.invalid/a.png", "fetches no address"),
        ("//example.invalid/a.png", "fetches no address"),
        ("", "is missing"),
        ("art", "is missing"),
        ("art/yard.png/a.png", "is missing"),
        ("none.png", "is missing"),
    ],
)
def test_a_path_that_leads_outside_or_nowhere_is_a_problem(packed, tmp_path, path, cause):
    write(picture(), "private.png")
    text = with_cast(f"![]({path.format(here=tmp_path)})")
    backdrop, (problem,) = checked(packed({"a.md": text, "art/yard.png": picture()}))
    assert (backdrop, cause in problem) == (False, True)


def test_a_link_does_not_lead_outside(tmp_path):
    write(picture(), "private/yard.png")
    write(TEXT, "tale/a.md")
    Path("tale/art").symlink_to(tmp_path / "private")
    assert checked("tale") == (
        False,
        ["'art/yard.png' is outside the adventure's folder. Move it inside."],
    )


def test_a_missing_file_is_refused_by_name():
    assert refusal("none.md") == "Cannot read 'none.md': No such file or directory."


@pytest.mark.parametrize(
    "data",
    [
        zipped({"a.md": TEXT})[:-30],
        zipped({"a.md": TEXT}, zipfile.ZIP_STORED).replace(b"yard", b"yarn"),
        zipped({"é.md": TEXT}).replace("é".encode(), b"\xff\xff"),
        zipped({"a.md": TEXT}, zipfile.ZIP_BZIP2),
    ],
    ids=["cut off", "altered", "a broken name", "an unbounded method"],
)
def test_a_broken_zip_is_refused(data):
    assert refusal(write(data, "a.zip")) == "'a.zip' is a broken or locked zip. Pack it again."


def test_a_zip_unpacks_no_more_of_a_picture_than_its_limit():
    write(zipped({"a.md": TEXT, "art/yard.png": bytes(26 * 2**20)}), "a.zip")
    assert checked("a.zip") == (
        False,
        ["'art/yard.png' is too large. The limit is 25 MB for a picture."],
    )


def test_a_zip_stops_unpacking_at_its_limit(monkeypatch):
    monkeypatch.setattr("sixes.limits.FILES_BYTES", 1_000)
    members = {f"{n}.png": picture().ljust(1_500, b"\0") for n in range(4)}
    write(
        zipped({"a.md": with_cast("".join(f"![]({name})" for name in members)), **members}), "a.zip"
    )
    assert checked("a.zip") == (
        True,
        ["'a.zip' unpacks to more than 2 GB, which is the limit."] * 2,
    )


def test_pictures_past_a_games_limit_are_problems(packed, monkeypatch):
    monkeypatch.setattr("sixes.limits.FILES_BYTES", 400)
    members = {f"{n}.png": picture((9 * n, 0, 0)) for n in range(9)}
    backdrop, problems = checked(
        packed({"a.md": with_cast("".join(f"![]({name})" for name in members)), **members})
    )
    assert (backdrop, "The limit is 500 MB" in problems[0]) == (True, True)
