"""What iOS 15.0 and Chrome 90 need, and what a still older browser is told."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.programs import need
from tests.web.browsing import TOOLS

TOO_NEW = {
    "css": [
        "a { width: 10cqw }",
        "a { --room: max(100dvh, 1px) }",
        "@media (width < 700px) { a { top: 0 } }",
        "a:has(b) { top: 0 }",
        "a { color: color-mix(in srgb, red, blue) }",
        "a { & b { top: 0 } }",
        "a { scale: 2 }",
        "a { overflow-wrap: anywhere }",
        "a { align-self: safe center }",
        "a { width: round(down, 19rem, 1px) }",
        "a { user-select: none }",
        "@container (min-width: 1px) { a { top: 0 } }",
        "@layer one { a { top: 0 } }",
    ],
    "js": [
        "list.toSpliced(0, 1);",
        "list.at(-1);",
        "list.with(0, 1);",
        "list.findLast(Boolean);",
        "structuredClone(card);",
        "Object.hasOwn(a, 'b');",
        "crypto.randomUUID();",
        "AbortSignal.timeout(1);",
        "await load();",
        "h('dialog.pane');",
        "element.showModal();",
        "element.closest(':has(b)');",
        "/(?<=a)b/.test(text);",
    ],
}
OLD_ENOUGH = {
    "css": "@media (max-width: 9px) { :is(a, b) { inset: 0; aspect-ratio: 1; gap: 1vw } }",
    "js": "name ??= list.flat()[0]?.replaceAll('a', 'b'); new ResizeObserver(draw);",
}
LINT = """
import { ESLint } from "eslint";
const eslint = new ESLint({
  cwd: process.argv[1],
  overrideConfigFile: "tools/old_browsers/eslint.config.mjs",
});
const refused = [];
for (const [kind, text] of JSON.parse(process.argv[2])) {
  const [result] = await eslint.lintText(text, { filePath: `sobory_pi/web/page/new/file.${kind}` });
  if (result.errorCount) refused.push(text);
}
console.log(JSON.stringify(refused));
"""


@pytest.mark.usefixtures("node_modules")
def test_the_linter_refuses_what_an_old_tablet_lacks_and_nothing_else():
    too_new = [(kind, text) for kind, texts in TOO_NEW.items() for text in texts]
    samples = json.dumps([*too_new, *OLD_ENOUGH.items()])
    command = [need("node"), "--input-type=module", "--eval", LINT, TOOLS.parent, samples]
    refused = subprocess.run(command, cwd=TOOLS, check=True, stdout=subprocess.PIPE).stdout
    assert json.loads(refused) == [text for _, text in too_new]


@pytest.mark.parametrize("path", ["/", "/editor/"])
def test_a_browser_that_is_too_old_is_told_so_in_both_languages(sim, browsers, path):
    page = browsers.open(sim.address + path, ready="main")
    notice = page.locator(".old-browser")
    expect(notice).to_be_hidden()

    def as_if_unknown(route):
        route.fulfill(
            body=route.fetch().text().replace("aspect-ratio", "unknown"), content_type="text/css"
        )

    page.route("**/old-browser.css", as_if_unknown)
    page.reload()
    expect(notice.get_by_text("This browser is too old")).to_be_visible()
    expect(notice.get_by_text("Цей браузер застарий")).to_be_visible()
    expect(page.locator("#page")).to_be_hidden()


def test_the_policy_names_the_websocket_as_ios_15_needs(sim):
    policy = sim.request("GET", "/").headers["Content-Security-Policy"]
    assert f"connect-src 'self' ws://127.0.0.1:{sim.port}" in policy.split("; ")


def test_the_focus_skips_what_lies_under_a_dialog_in_a_browser_without_inert(sim, browsers):
    sim.start_game()
    page = browsers.open(sim.address)
    page.click("[data-tool=book]")
    # Chromium can't unlearn the attribute, so a class that it ignores takes its place.
    page.locator("[inert]").evaluate_all(
        """(all) => {
            for (const each of all) each.inert = false;
            for (const each of all) each.classList.add("unknown-inert");
            for (const name of ["closest", "matches"]) {
                const real = Element.prototype[name];
                Element.prototype[name] = function (selector) {
                    return real.call(this, selector.replace("[inert]", ".unknown-inert"));
                };
            }
        }"""
    )
    page.press("[data-tool=menu]", "Tab")
    expect(page.locator("[data-close]")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.locator("[data-tool=menu]")).to_be_focused()
