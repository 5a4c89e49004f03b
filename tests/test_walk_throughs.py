"""Each walk-through is followed from top to bottom, with the commands that its page shows."""

import re
from contextlib import ExitStack
from functools import partial

from tests.helpers import copy_example, git, write
from tests.lint.pages import append
from tests.manual import fences, follow, section
from tests.webserver import WebServer

COMPETITOR = """<title>Low light plants, part {number}</title>
<p>Many houseplants grow well in low light, and these plants ask for little. A snake plant keeps
its foliage in a dim hall. A pothos trails from a shelf in indirect light, and a philodendron
climbs. Ferns need humidity, so mist their fronds. A dracaena drops leaves in a draught.
Give a palm some fertilizer in spring, and repot an aglaonema when its roots fill the compost.
Overwatering rots the stems of a calathea, so let the soil drain. Shop {number} sells them.</p>
"""


def add_paragraphs(file, step):
    (paragraphs,) = fences(step, "markdown")
    append(file, f"\n{paragraphs}")


def test_docs_team(hook_repository, tmp_path):
    step = partial(section, "docs/docs-team.md")
    (copy_example(tmp_path / "docs") / "seolint.toml").unlink()
    git(tmp_path, "init", "-b", "main")
    identity = {"user.name": "test", "user.email": "test@example.com", "commit.gpgsign": "false"}
    for key, value in identity.items():
        git(tmp_path, "config", key, value)
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "Start")

    follow(step("See where the site stands"), tmp_path, exits=[1, 0])
    assert "Gooseneck kettles" in (tmp_path / "report.html").read_text(encoding="utf-8")

    (config,) = fences(step("Check each commit"), "yaml")
    config = config.replace("https://github.com/OWNER/seolint", hook_repository.as_posix())
    follow(step("Check each commit"), write(tmp_path, {".pre-commit-config.yaml": config}))

    add_paragraphs(tmp_path / "docs/espresso.md", step("Try a bad edit"))
    follow(step("Try a bad edit"), tmp_path, exits=[0, 1, 0, 0])
    assert git(tmp_path, "show", "HEAD:docs/espresso.md").count("Warm the cup") == 1

    follow(step("Gate pull requests"), tmp_path)


def test_content_writer(tmp_path):
    step = partial(section, "docs/writer.md")
    with ExitStack() as servers:
        pages = [{"/plants": COMPETITOR.format(number=number)} for number in range(7)]
        urls = [servers.enter_context(WebServer(page)).url("/plants") for page in pages]
        follow(step("Save the competition"), write(tmp_path, {"competitors.txt": "\n".join(urls)}))

    (brief,) = follow(step("Get a brief"), tmp_path)
    assert re.search(r"snake plant +7 of 7", brief)

    starting, writing = step("Write the draft").split("Now write")
    follow(starting, tmp_path)
    add_paragraphs(tmp_path / "draft.md", writing)
    (ticked,) = follow(writing, tmp_path)
    assert re.search(r"\[x\] +snake plant .* 1 mention", ticked)
    assert re.search(r"\[ \] +foliage .* one adds [\d.]+ points", ticked)

    check, _ = follow(step("Check the draft"), tmp_path, exits=[1, 0])
    assert "warning[thin-content]" in check
    assert "draft.md" in (tmp_path / "report.html").read_text(encoding="utf-8")
