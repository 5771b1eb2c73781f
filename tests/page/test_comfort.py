"""Taking cards back, typing at once, and WCAG's level AA."""

from .helpers import DRAW, PHONE, button, expect, panel, shows

# The contrast of each element's text with all that lies under it, as a canvas mixes them.
CONTRASTS = """(elements) => elements.map((element) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const lay = (colour) => ((canvas.fillStyle = colour), canvas.fillRect(0, 0, 1, 1));
    const luminance = () => [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
        const level = canvas.getImageData(0, 0, 1, 1).data[at] / 255;
        return sum + weight * (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4);
    }, 0.05);
    const styles = [];
    for (let at = element; at; at = at.parentElement) styles.unshift(getComputedStyle(at));
    for (const style of styles) {
        lay(style.backgroundColor);
        lay(/rgba?\\(.*?\\)/.exec(style.backgroundImage)?.[0] ?? "transparent");
    }
    const ground = luminance();
    canvas.globalAlpha = styles.reduce((alpha, style) => alpha * style.opacity, 1);
    lay(styles.at(-1).color);
    return Math.max(ground / luminance(), luminance() / ground);
})"""


def test_clear_takes_back_the_cards_just_picked_and_one_action_clears_the_board(visit):
    page = visit("/holdem?p=AhKh&p=??&b=Jh7h2c")
    button(page, "Player 2's card 1: empty").click()
    for card in ("queen of spades", "queen of diamonds", "3 of clubs"):
        button(page, card).click()
    for _ in range(2):
        button(page, "Clear").click()
    expect(page.locator("#picking")).to_have_text("Player 2's card 2")
    page.keyboard.type("qd3c")
    shows(page, DRAW + "3c")
    button(page, "Clear the board").click()
    shows(page, "AhKh vs QsQd")
    page.keyboard.type("2s3s4s")
    shows(page, "AhKh vs QsQd on 2s3s4s")


def test_typing_works_at_once_wherever_the_focus_is(visit):
    page = visit(DRAW)
    page.keyboard.type("3c")
    shows(page, DRAW + "3c")
    page.locator("#headline h2").click()
    page.keyboard.type("4d")
    shows(page, DRAW + "3c4d")
    button(page, "Start over").click()
    page.get_by_label("Game", exact=True).focus()
    page.keyboard.type("asksqhqd")
    shows(page, "AsKs vs QhQd")


def test_tiles_suit_a_thumb_and_text_has_contrast_in_both_themes(visit):
    page = visit("/holdem?p=AhKh&p=r:QQ,77&b=Qh7h2c3d", **PHONE)
    expect(panel(page, "chances").locator("table").last).to_be_attached()
    sides = "(all) => all.flatMap((each) => [each.offsetWidth, each.offsetHeight])"
    for tiles, least in (("[data-topic=next] td button", 44), ("td[data-class]", 24)):
        page.locator(tiles).first.scroll_into_view_if_needed()
        assert min(page.locator(tiles).evaluate_all(sides)) >= least
    texts = page.locator("#answers b[data-style], .pq-grid td:not(.pq-empty) :is(b, small)")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        contrasts = texts.evaluate_all(CONTRASTS)
        assert len(contrasts) > 100
        assert min(contrasts) >= 4.5, theme
