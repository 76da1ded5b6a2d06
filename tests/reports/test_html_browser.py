"""The pages as a real browser lays them out."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"""

FRAME = '<iframe name="{name} {width}" width="{width}" src="{folder}/out.html"></iframe>'

# The pages allow no script, so one outside them looks in.
INSPECTOR = """<!DOCTYPE html><meta charset="utf-8"><pre id="seen"></pre>FRAMES<script>
onload = () => seen.textContent = JSON.stringify(Object.fromEntries(
  [...document.querySelectorAll("iframe")].map(frame => {
    const page = frame.contentDocument, view = frame.contentWindow;
    const all = selector => [...page.querySelectorAll(selector)];
    return [frame.name, {
      title: page.title,
      text: page.body.innerText,
      tags: [...new Set(all("body *").map(element => element.localName))],
      fetched: view.performance.getEntriesByType("resource").length,
      overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
      maps: all("details[open] figure > div > svg").map(svg => svg.getBoundingClientRect().width),
      marks: all(".lesson mark").map(mark => [mark.className, mark.textContent,
        view.getComputedStyle(mark).color, view.getComputedStyle(mark, "::after").content]),
    }];
  })));
</script>"""


@pytest.mark.skipif(BROWSER is None, reason="no chromium on PATH")
def test_pages_work_offline_at_any_width_and_outside_text_stays_text(published, tmp_path):
    frames = "".join(
        FRAME.format(name=name, width=width, folder=published(name).folder.as_uri())
        for name in ("gate", "docs", "draws")
        for width in (1200, 380)
    )
    (inspector := tmp_path / "inspector.html").write_text(INSPECTOR.replace("FRAMES", frames))
    flags = [
        *FLAGS.split(),
        f"--user-data-dir={tmp_path / 'profile'}",
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]
    done = subprocess.run([BROWSER, *flags, inspector.as_uri()], capture_output=True, text=True, timeout=300)
    seen = json.loads(html.unescape(re.search('<pre id="seen">(.*?)</pre>', done.stdout, re.S)[1]))

    assert len(seen) == 6
    for page in seen.values():
        assert page["title"].startswith("crosscheck ")
        assert (page["fetched"], page["overflow"]) == (0, 0)
        assert not {"img", "script"} & set(page["tags"])
    for name in ("gate 1200", "gate 380"):
        assert "<img src=x onerror=alert(1)>" in seen[name]["text"]
        assert len(seen[name]["maps"]) >= 2 and min(seen[name]["maps"]) > 250

    lesson = seen["docs 1200"]
    assert '<script>document.title = "ran"</script>' in lesson["text"]
    statuses = {text: status for status, text, _, _ in lesson["marks"]}
    assert (statuses["0.70"], statuses["0.123"]) == ("wrong", "unchecked")
    looks = {status: (colour, sign) for status, _, colour, sign in lesson["marks"]}
    assert len(looks) >= 4
    for feature in zip(*looks.values(), strict=True):  # colour alone tells them apart, and so does the sign
        assert len(set(feature)) == len(looks)
