"""Writing and running an adventure in the browser."""

import zipfile

from playwright.sync_api import expect

from adventuring import picture
from browsing import LAPTOP, Person

TEXT = """# The Well

## The yard

![](yard.png)

> A rope hangs slack.

Climbing down takes Agility TN 4.

NPCs: Toad x2

## Ned

Vigor ♥♥♥ — Intelligence — Technique — Agility — Luck — Spirit

Attack: Vigor, Technique. Defense: Agility, Spirit
"""


def choose(person, button, within=None, **files):
    with person.page.expect_file_chooser() as chooser:
        person.button(button, within).press("Enter")
    kinds = {"png": "image/png", "md": "text/markdown", "svg": "image/svg+xml"}
    chooser.value.set_files(
        [
            {
                "name": name.replace("_", "."),
                "mimeType": kinds[name.partition("_")[2]],
                "buffer": body,
            }
            for name, body in files.items()
        ]
    )


def shows(person, selector):
    return person.page.locator(selector).evaluate("picture => picture.decode().then(() => true)")


def test_a_pasted_adventure_shows_its_problems_by_line_and_is_mended_in_place(server, browser):
    gm = Person(browser, server.link, LAPTOP)
    gm.page.get_by_label("Its text").fill(TEXT)
    gm.button("Start the adventure").press("Enter")
    gm.sees("Line 11: There is no character 'Toad'", "#scene")
    editor = gm.opens("Edit")
    gm.fill(text=f"{TEXT}\n## Toad\n\nVCs 1d6, Attack 2d6, Defense 1d6, Health 1\n")
    gm.sees("1 scene, 2 characters, 1 problem", ".preview")
    choose(gm, "Add pictures or a file", yard_png=picture())
    gm.sees("0 problems", ".preview")
    gm.tap("Save", editor)
    gm.tap("Next scene")
    gm.tap("Read aloud")
    assert shows(gm, "#scene .scenery")
    gm.tap("Fight", "#scene")
    gm.sees("Toad ×2 appear.", "#story")
    gm.context.close()


def test_a_scene_is_edited_beside_its_result_and_costs_no_play(chapel):
    gm = chapel.gm
    chapel.terminal("wound Tamsin")
    box = gm.opens("Edit").get_by_label("Markdown")
    box.fill(box.input_value().replace("Agility or Luck, TN 4", "Vigor TN 6") + "\nNPCs: Goul\n")
    gm.sees("Vigor TN 6 · ", ".preview")
    gm.sees("Did you mean Ghoul?", ".preview")
    gm.page.reload()
    gm.tap("Save", "#pane")
    gm.tap("Vigor TN 6", "#scene")
    chapel.ann.sees("need 6", "#choice")
    expect(gm.button("Shown", "#scene")).to_be_visible()
    assert chapel.terminal.sheet("Tamsin")["vp"] == 2

    gm.opens("Or write a scene", gm.opens("+ Scene"))
    gm.fill(text="## The inn\n\n> It is warm.")
    gm.tap("Save", "#pane")
    gm.sees("The inn", "#scenes")
    with gm.page.expect_download() as saved:
        gm.tap("Save the adventure", gm.opens("Menu"))
    text = zipfile.ZipFile(saved.value.path()).read("adventure.md").decode()
    assert ("Vigor TN 6" in text, "The vestry" in text, "It is warm." in text) == (True,) * 3


def test_a_dropped_file_fills_the_editor(chapel):
    gm = chapel.gm
    box = gm.find("Write or paste").get_by_label("Markdown")
    files = gm.page.evaluate_handle(
        "text => { const all = new DataTransfer(); all.items.add(new File([text], 'well.md')); return all; }",
        TEXT,
    )
    box.dispatch_event("drop", {"dataTransfer": files})
    expect(box).to_have_value(TEXT)


def test_a_gm_improvises_from_a_name_and_pictures_and_a_player_sends_a_portrait(chapel):
    gm, ann = chapel.gm, chapel.ann
    gm.opens("+ Scene")
    gm.fill(scene="The inn")
    choose(gm, "Go with a picture…", inn_svg=b"<svg/>")
    gm.sees("'inn.svg' is not a picture", "#notice")
    choose(gm, "Go with a picture…", inn_png=picture())
    ann.sees("The inn", "#backdrop")
    assert shows(ann, "#backdrop img")
    gm.opens("Show a handout", "#scene")
    gm.fill(caption="The bill")
    choose(gm, "Choose a picture", bill_png=picture())
    expect(ann.page.locator("#spotlight").get_by_alt_text("The bill")).to_be_visible()
    gm.tap("Conger", gm.find("Bestiary"))
    gm.sees("Conger", "#roster")

    before = gm.page.locator("#roster .face img").first.get_attribute("src")
    ann.tap("Sheet")
    choose(ann, "Portrait", me_png=picture())
    expect(gm.page.locator("#roster .face img").first).not_to_have_attribute("src", before)
    ann.tap("Story")
    expect(ann.opens("Journal")).to_contain_text("The tide is out")
