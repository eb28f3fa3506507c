from pathlib import Path

import pytest
from PIL import Image

from adventuring import FERRY, MILL, RAT, files_of, picture, started, with_cast, write
from terminal import Terminal


def folder(name):
    return {str(p.relative_to(name)): p.read_bytes() for p in Path(name).rglob("*") if p.is_file()}


@pytest.fixture
def pictured():
    write(picture("red"), "art/yard.png")
    write(picture("blue", kind="JPEG"), "map.jpg")
    return started(with_cast("![](art/yard.png)\n\n![The map](./map.jpg)"))


@pytest.mark.parametrize("system", ["vital", "vangogh"])
def test_a_sample_saved_loaded_and_saved_again_is_the_same_in_every_byte(system):
    first, second = Terminal(), Terminal()
    first(f"sample {system}", "adventure save one/a.md", "adventure save a.zip")
    second("adventure start a.zip", "adventure save two/a.md")
    assert (folder("one"), files_of(first)) == (folder("two"), files_of(second))
    assert len(folder("one")) > 15


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + FERRY.replace("\n", "\r\n"),
        f"---\ntags: x\n---\n{MILL}\n\n-\n",
        f"A page\nRat#\nPossessions:\n-\nTeeth\n{RAT}\nYard#\nMud.\n•\nMore mud.",
    ],
    ids=["Windows", "front matter", "pasted"],
)
def test_save_load_and_save_again_gives_the_same_text(text):
    first = started(text, "adventure save one/a.md")
    second = Terminal()
    second("adventure start one", "adventure save two/a.md")
    assert folder("one") == folder("two")
    assert first.json("adventure")["scenes"] == second.json("adventure")["scenes"]


def test_markdown_is_saved_as_it_was_written():
    started(FERRY, "adventure go", "adventure show", "adventure save out.md")
    assert Path("out.md").read_text() == FERRY


def test_pictures_are_saved_at_their_paths_in_the_formats_that_their_names_promise(pictured):
    pictured("adventure save out/a.md")
    kinds = {name: Image.open(f"out/{name}").format for name in folder("out") if name != "a.md"}
    assert kinds == {"art/yard.png": "PNG", "map.jpg": "JPEG"}


def test_saving_over_the_originals_leaves_them_alone(pictured):
    before = folder("art"), Path("map.jpg").read_bytes()
    pictured("adventure save test.md --force", "adventure save test.md")
    assert (folder("art"), Path("map.jpg").read_bytes()) == before


def test_nothing_is_written_if_any_file_holds_something_else(pictured):
    write("Mine.", "out/map.jpg")
    assert "--force" in pictured.refused("adventure save out/a.md")
    assert folder("out") == {"map.jpg": b"Mine."}
    pictured("adventure save out/a.md --force")
    assert len(folder("out")) == 3


def test_a_link_does_not_lead_a_picture_out_of_the_folder(pictured, tmp_path):
    for name in "out", "private":
        Path(name).mkdir()
    Path("out/art").symlink_to(tmp_path / "private")
    assert "lead out of that folder" in pictured.refused("adventure save out/a.md --force")
    assert folder("private") == {}


@pytest.mark.parametrize("name", ["a.md", "a.zip"])
def test_a_file_that_is_replaced_keeps_its_mode(name):
    Path(write("Older.", name)).chmod(0o664)
    started(FERRY, f"adventure save {name} --force")
    assert Path(name).stat().st_mode & 0o777 == 0o664
