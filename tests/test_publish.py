"""Publishing to a static site, against a local bare repository, and for WeChat."""

import base64
import subprocess
from datetime import date

import pytest

from support.client import selection

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
)
POST = """\
---
tags: [sea] # %%SECRET%%
related: "[[Diary|my log]]"
---
# High: water

See [[Older|the older post]], [[Diary#May]] and [it](Diary.md).%%SECRET `x`
over lines%% Kept. <!-- SECRET --> `%%code%% [[code]]` ^block1

![[wave pic.png|300]] ![alt](img/wave%20pic.png) ![[Diary]] ![x](../outside.png)

> [!socratic]- Why
> Because $x^2$ <script>alert(1)</script>, says [this](https://example.com/a).

%% SECRET to the end
"""


def git(folder, *arguments):
    done = subprocess.run(
        ["git", *arguments], cwd=folder, capture_output=True, text=True, check=True
    )
    return done.stdout


@pytest.fixture
def post(vault, tmp_path):
    (vault / "img").mkdir()
    for path in (vault / "img/wave pic.png", tmp_path / "outside.png"):
        path.write_bytes(PNG)
    for name in ("Diary", "Older"):
        (vault / f"{name}.md").write_text("SECRET")
    (vault / "High Water.md").write_text(POST)
    yield selection(vault / "High Water.md", 5, 5)
    assert (vault / "High Water.md").read_text() == POST


@pytest.fixture
def site(tmp_path, configure):
    git(tmp_path, "init", "--bare", "remote.git")
    git(tmp_path, "clone", "remote.git", "blog")
    (posts := tmp_path / "blog/posts").mkdir()
    (posts / "older.md").write_text("old")
    for step in (("config", "user.name", "Test"), ("config", "user.email", "test@example.com")):
        git(posts, *step)
    for step in (("add", "."), ("commit", "-m", "Begin"), ("push", "-u", "origin", "HEAD")):
        git(posts, *step)
    configure(f"[publish]\nsite = '{posts}'")
    return posts


async def test_a_note_goes_to_the_site_with_nothing_private_and_only_it_is_pushed(
    editor, post, site
):
    (site / "draft.md").write_text("unfinished")
    git(site, "add", "draft.md")
    answer = await editor.send(post, "/publish site")
    assert len(answer.permissions) == 2 and "Diary, ../outside.png" in answer.text
    text, (picture,) = (site / "high-water.md").read_text(), (site / "images").iterdir()
    assert "SECRET" not in text and picture.read_bytes() == PNG
    assert (
        f'related: "my log"\ntitle: "High: water"\ndate: {date.today()}\nslug: "high-water"\n---'
        in text
    )
    assert "See [the older post](older.md), Diary and it. Kept.  `%%code%% [[code]]`\n" in text
    assert f"![](images/{picture.name}) ![alt](images/{picture.name})" in text and "> Why\n" in text
    pushed = git(site.parents[1] / "remote.git", "show", "--name-only", "--format=%s").split("\n")
    assert pushed[:4] == [
        "Publish High: water",
        "",
        "posts/high-water.md",
        f"posts/images/{picture.name}",
    ]
    assert git(site, "status", "--porcelain") == "A  posts/draft.md\n"
    assert not (await editor.send("/publish site")).permissions


async def test_each_step_has_its_own_approval(editor, post, site):
    editor.decide = lambda _: "reject_once"
    await editor.send(post, "/publish site")
    assert git(site, "status", "--porcelain") == ""
    editor.decide = lambda request: "allow_once" if request.kind == "edit" else "reject_once"
    assert "nothing was committed" in (await editor.send("/publish site")).text
    git(site, "commit", "--allow-empty", "-m", "Not for the world yet")
    (asked,) = (await editor.send("/publish site")).permissions
    assert "Earlier commits go too: 1" in asked["toolCall"]["title"]


async def test_a_failed_push_and_a_missing_setting_say_why(editor, post, site, configure):
    git(site, "remote", "set-url", "origin", str(site / "nowhere.git"))
    assert "nowhere.git" in (await editor.send(post, "/publish site")).text
    configure("")
    assert "under `[publish]`" in (await editor.send("/publish site")).text


async def test_the_wechat_page_has_inline_styles_its_images_and_no_script(editor, post, vault):
    assert len((await editor.send(post, "/publish wechat")).permissions) == 1
    html = (vault / "Socratic/Publish/high-water.html").read_text()
    assert '<h1 style="' in html and html.count(base64.b64encode(PNG).decode()) == 2
    assert "x² &lt;script&gt;" in html and "[1] https://example.com/a" in html
    assert not any(part in html for part in ("SECRET", "<style", "<script", "<a ", "tags:"))
