"""The page, in Chromium. `npm install` brings axe and the virtual screen reader."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from importlib.util import find_spec

import pytest
from serving import IN_THE_LOUNGE, PATIENCE, Client, dealing, server
from support import COMMAND, ROOT

CHROMIUM, NGINX = shutil.which("chromium"), shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
READER = ROOT / "node_modules" / "@guidepup" / "virtual-screen-reader" / "lib" / "esm" / "index.browser.js"
DESK, PHONE, ZOOMED = (1440, 900), (360, 700), (640, 360)  # the last is a laptop at 200%
IS_READY = CHROMIUM and AXE.exists() and find_spec("playwright")
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not IS_READY, reason="needs chromium, playwright, and `npm install`"),
]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Any error in a page, and any request to another host, fails the test."""
    contexts, troubles = [], []

    def opened(url, size=DESK, script="", **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(viewport=viewport, ignore_https_errors=True, **options))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.on("pageerror", troubles.append)
        page.on("console", lambda said: "Content Security" in said.text and troubles.append(said.text))
        page.on("request", lambda asked: asked.url.split("/")[2] != url.split("/")[2] and troubles.append(asked.url))
        page.goto(url)
        page.wait_for_selector("#entrance")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def hall(home):
    with server(home, dealer=dealing(IN_THE_LOUNGE)) as running:
        yield running


def enter(page, way="play"):
    page.click(f"button[value={way}]")
    page.wait_for_selector("#log .reply")
    return page


@contextmanager
def a_reply(page):
    own = page.locator("#log .own").count()
    yield
    page.locator("#log .own").nth(own).wait_for(state="attached")


def say(page, text):
    with a_reply(page):
        page.fill("#line", text)
        page.press("#line", "Enter")
    return page.locator("#log .reply:has(.own)").last.inner_text()


def faults(page):
    page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("axe.run({ preload: false, rules: { 'target-size': { enabled: true } } })")["violations"]
    is_too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(each["id"], [node["target"] for node in each["nodes"]]) for each in found] + ["too wide"] * is_too_wide


@pytest.mark.parametrize(("size", "scheme"), [(DESK, "dark"), (DESK, "light"), (PHONE, "dark"), (ZOOMED, "light")])
def test_axe_finds_nothing(hall, visit, size, scheme):
    page = visit(hall.address.local, size, color_scheme=scheme)
    assert faults(page) == []
    assert faults(enter(page, "host")) == []
    Client(hall, "Bob").join(page.url[-6:], "mustard")
    lines = ["start the game with two opponents", "roll", "map", "tick the rope for White", "notebook", "odds"]
    for line in [*lines, "I accuse Plum with the rope in the library", "yes", "show me the race"]:
        say(page, line)
        assert (line, faults(page)) == (line, [])
    assert page.locator("#chart polyline").count() == 4


def test_the_companion_on_a_phone_keeps_its_place_through_a_restart(hall, visit):
    page = enter(visit(hall.address.local, PHONE), "companion")
    say(page, "me, Dad and <b>Mum</b>")
    for label in ["2016", "Orchid", "Plum", "Rope", "Wrench", "Hall", "Study", "Dad asks", "Green", "Dagger", "Lounge"]:
        with a_reply(page):
            page.locator("#offers button", has_text=label).click()
    assert "Mum showed a card" in say(page, "Mum showed")
    page.click("#tabs button:last-child")
    assert faults(page) == []
    page.reload()
    page.wait_for_selector("#log .reply")
    assert "Dad asked Green, dagger, Lounge" in say(page, "what has happened?")
    assert Client(hall, "Eve").connect(page.url[-6:], sit=True)["cause"] == "private"


def test_each_reply_is_announced_once_and_focus_stays_put(hall, visit):
    page = enter(visit(hall.address.local))
    page.route("**/reader.js", lambda route: route.fulfill(path=READER, content_type="text/javascript"))
    listen = "async () => (window.reader = (await import('./reader.js')).virtual).start({ container: document.body })"
    page.evaluate(listen)
    told = [say(page, line) for line in ("go to the lounge", "what am I holding?", "what am I holding?")]
    spoken = [phrase for phrase in page.evaluate("reader.spokenPhraseLog()") if phrase.startswith("polite")]
    assert [phrase.split()[1:] for phrase in spoken] == [text.split() for text in told]
    assert page.evaluate("document.activeElement.id") == "line"
    page.reload()
    page.wait_for_selector("#log .reply")
    assert "You throw 9" in page.inner_text("#history")
    assert page.inner_text("#log").startswith("You hold")


def test_the_board_the_offers_and_the_notebook_work_by_keyboard(hall, visit):
    page = enter(visit(hall.address.local))

    def press(name, *keys):
        while not page.evaluate("(name) => (document.activeElement.ariaLabel ?? '').startsWith(name)", name):
            page.keyboard.press("Tab")
        with a_reply(page):
            for key in (*keys, "Enter"):
                page.keyboard.press(key)
        return page.evaluate("document.activeElement.ariaLabel")

    assert press("Lounge. steps: 8").startswith("Lounge. you are here")
    assert press("Scarlett: open", "ArrowDown", "ArrowRight", "ArrowRight") == "Mustard, White: has it, by your mark"
    assert press("Professor Plum") == "Things to say"
    press("The rope")
    assert "You suggest Professor Plum, with the rope" in page.inner_text("#log")


def test_names_and_talk_stay_text(hall, visit):
    page, hostile = enter(visit(hall.address.local), "host"), "<img src=x onerror=alert(1)>"
    guest = Client(hall, hostile)
    guest.join(page.url[-6:])
    guest.say(f"{hostile} $& {{holder}}", chat=True)
    assert page.locator("#log .chat").inner_text().strip() == f"{hostile} (Mustard) says: {hostile} $& {{holder}}"
    assert page.locator("img").count() == 1  # the QR code


def test_a_line_typed_without_a_network_is_played_once_it_is_back(hall, visit):
    page = visit(hall.address.local, script="window.Real = WebSocket; window.sockets = [];")
    page.evaluate("() => { WebSocket = class extends Real { constructor(url) { super(url); sockets.push(this); } } }")
    enter(page)
    page.evaluate("sockets[0].send = () => {}")  # as a locked phone leaves it
    with a_reply(page):
        page.fill("#line", "go to the lounge")
        page.press("#line", "Enter")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.inner_text("#log").count("You throw 9") == 1


VOICES = """
window.spoken = [];
speechSynthesis.speak = (said) => said.text && spoken.push([said.text, said.pitch]);
window.SpeechRecognition = class {
  start() { this.onresult({ results: [[{ transcript: "go to the lounge", confidence: 0.4 }]] }); this.onend(); }
};
"""


def test_the_browser_reads_aloud_and_says_where_the_audio_goes(hall, visit):
    page = enter(visit(hall.address.local, script=VOICES))
    with a_reply(page):
        page.click("#voice")
    say(page, "Colonel, where were you?")
    assert len({pitch for _, pitch in page.evaluate("spoken")}) == 2
    page.click("#listen")
    assert "send the sound" in page.inner_text("dialog")
    with a_reply(page):
        page.click("#agree")
    assert page.evaluate("spoken").pop()[0] == "Did you mean: go to the Lounge?"


def test_the_page_is_playable_from_under_300_kb(hall, visit):
    page = enter(visit(hall.address.local, locale="ro-RO"))
    page.wait_for_load_state("networkidle")
    assert "rândul tău" in page.inner_text("#log")
    assert (
        50_000 < page.evaluate("performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)") < 300_000
    )


@contextmanager
def behind_nginx(folder, port, upstream):
    """With the very lines that the manual gives."""
    manual = (ROOT / "docs" / "friends.md").read_text("utf-8")
    location = manual.split("```nginx")[1].split("```")[0].replace("7275", str(upstream))
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost"
    subprocess.run(["openssl", *certify.split(), "-addext", "subjectAltName=DNS:localhost"], cwd=folder, check=True)
    spools = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {spools} server {{"
        f"listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; {location} }} }}"
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
        while not (folder / "pid").exists() and nginx.poll() is None:
            time.sleep(0.05)
        try:
            yield
        finally:
            nginx.kill()


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_two_browsers_and_a_terminal_play_a_whole_game_behind_nginx(tmp_path, home, visit):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public = f"https://localhost:{port}/parlour"
    with server(home, public, dealer=dealing(seed=3)) as hall, behind_nginx(tmp_path, port, hall.address.port):
        host = enter(visit(public), "host")
        link = host.input_value("#link")
        assert link == host.url
        guest = enter(visit(link, PHONE, locale="ro-RO"), "join")
        environment = {**os.environ, "SSL_CERT_FILE": str(tmp_path / "cert.pem")}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([*COMMAND, "join", link, "--json"], env=environment, **pipes) as terminal:

            def typed(line):
                print(line, file=terminal.stdin, flush=True)
                return next(each for each in map(json.loads, terminal.stdout) if each.get("reply"))

            typed("tell everyone good evening")
            say(host, "start the game with one opponent")
            deadline, turns = time.monotonic() + 10 * PATIENCE, 0
            while not (status := typed(""))["winner"] and time.monotonic() < deadline:
                for line in {"wait": [], "answer": ["yes"]}.get(status["awaiting"], ["hint", "do that"]):
                    typed(line)
                turns += sum(take_advice(page) for page in (host, guest))
                if turns % 7 == 3:
                    guest.reload()
                    guest.wait_for_selector("#seats li")
        assert status["winner"]
        assert turns > 6
        host.locator("#log").get_by_text("The envelope holds").last.wait_for()
        guest.locator("#log").get_by_text("Mai stai la una").wait_for()


def take_advice(page):
    """Touches what is on offer, if it is this page's move."""
    for names in (("Yes", "Da"), ("Do that", "Fă asta"), ("What should I do?", "Ce să fac?")):
        offer = page.locator(", ".join(f'#offers [data-say="{name}"]' for name in names))
        if offer.count():
            with a_reply(page):
                offer.click()
            return True
    if (cards := page.locator('#offers [data-say^="Show"], #offers [data-say^="Arată"]')).count():
        with a_reply(page):
            cards.first.click()
    return False
