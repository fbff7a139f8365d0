"""Who may ask what of the table, and when an answer is stale."""

import pytest

from sobory_pi.errors import NotAllowedError, RequestError, SecretError, StaleError
from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import (
    Actor,
    AskForHint,
    BeginGame,
    ChangeSetting,
    Choose,
    ClaimSeat,
    CommitEnded,
    GoBack,
    Look,
    OfferStored,
    OpenMenu,
    PickEdition,
    Play,
    PowerOff,
    Rename,
    SeatBot,
    Shortcut,
    ShowNotice,
    Sit,
    Source,
    Stand,
    Start,
    TakeBack,
)
from sobory_pi.table.refusals import Reason, reason_of
from tests.table import family as at_table
from tests.table.family import DESKTOP, SECRET, phone, with_phones

RED, GREEN = Colour.RED, Colour.GREEN
WATCHER, REDS_PHONE, GREENS_PHONE = phone("watcher"), phone(RED), phone(GREEN)


def in_the_lobby():
    return at_table.Family(**with_phones(RED, GREEN))


def playing(*history):
    return at_table.playing(*history, **with_phones(RED, GREEN))


@pytest.mark.parametrize("actor", [DESKTOP, REDS_PHONE])
def test_a_tap_plays_a_choice(actor):
    family = playing()
    family.tap(actor, Choose("move d1"))
    assert family.history[0] == "move d1"


@pytest.mark.parametrize("actor", [WATCHER, GREENS_PHONE])
def test_nobody_else_can_answer(actor):
    family = playing()
    with pytest.raises(NotAllowedError):
        family.tap(actor, Choose("move d1"))
    assert family.history == []


def test_a_repeated_tap_never_answers_the_next_question():
    family = playing()
    revision = family.shown.revision
    family.tap(DESKTOP, Choose("stay"))
    with pytest.raises(StaleError, match="too soon"):
        family.tap(DESKTOP, Choose("stay"))
    family.wait(1)
    with pytest.raises(StaleError, match="moved on"):
        family.table.dispatch(DESKTOP, Choose("stay"), revision)
    assert family.history == ["stay"]


def test_nobody_answers_for_a_bot_but_the_menu_still_opens():
    family = playing()
    family.send(SeatBot(RED, "easy"))
    with pytest.raises(StaleError, match="bot"):
        family.tap(DESKTOP, Choose("move d1"))
    family.tap(DESKTOP, OpenMenu())
    assert (family.screen, family.history) == ("menu", [])


def test_a_choice_that_is_not_offered_is_refused():
    with pytest.raises(RequestError, match="can't be chosen now"):
        playing().tap(DESKTOP, Choose("move h8"))


def test_the_desktop_needs_no_approval_for_a_setting_but_is_asked_before_an_ending():
    family = playing()
    family.tap(DESKTOP, ChangeSetting("goal", "walls"))
    assert family.shown.settings.rules.goal == "walls"
    family.tap(DESKTOP, Shortcut("new game"))
    assert family.screen == "confirm"
    family.tap(DESKTOP, GoBack())
    family.tap(DESKTOP, OpenMenu())
    assert family.screen == "menu"


def test_phones_take_their_own_seats_and_start():
    family = in_the_lobby()
    family.tap(REDS_PHONE, Sit(RED))
    with pytest.raises(NotAllowedError):
        family.tap(REDS_PHONE, Sit(GREEN))
    family.tap(GREENS_PHONE, Sit(GREEN))
    family.tap(REDS_PHONE, Stand(RED))
    with pytest.raises(RequestError, match="one more seat"):
        family.tap(GREENS_PHONE, Start(GREEN))
    family.tap(REDS_PHONE, ClaimSeat(RED))
    family.tap(GREENS_PHONE, Start(GREEN))
    assert family.shown.match.setup.order == (GREEN, RED)
    with pytest.raises(StaleError):
        family.tap(REDS_PHONE, Start(RED))


def test_a_phone_has_a_hint_on_its_own_turn_only_and_needs_no_press():
    family = playing()
    with pytest.raises(NotAllowedError):
        family.tap(GREENS_PHONE, AskForHint())
    family.tap(REDS_PHONE, AskForHint())
    family.wait(1)
    assert family.screen == "game"
    assert family.shown.root.content.hint.action == family.cursor


def test_any_seat_may_enter_a_bots_card_but_not_a_persons():
    family = in_the_lobby()
    for wanted in ChangeSetting("way", PlayMode.THEIR_CARDS), SeatBot(GREEN, "easy"):
        family.tap(DESKTOP, wanted)
    family.tap(REDS_PHONE, Sit(RED))
    family.tap(REDS_PHONE, Start(RED))
    family.watch()
    family.choose("move d1")
    assert family.shown.seats.asked == [RED]
    family.tap(DESKTOP, SeatBot(GREEN, None))
    with pytest.raises(NotAllowedError):
        family.tap(GREENS_PHONE, Choose("card alms"))
    family.tap(DESKTOP, SeatBot(RED, "easy"))
    for actor in WATCHER, REDS_PHONE:
        with pytest.raises(NotAllowedError):
            family.tap(actor, Choose("card alms"))
    family.tap(GREENS_PHONE, Choose("card alms"))
    assert family.history == ["move d1", "card alms"]


def test_a_name_is_tidied_and_can_be_taken_off():
    family = playing()
    family.tap(REDS_PHONE, Rename(RED, "  Оля \n К "))
    assert "Оля К" in family.text
    family.tap(REDS_PHONE, Rename(RED, ""))
    assert family.shown.settings.names == {}


@pytest.mark.parametrize("name", ["x" * 13, "\ue000", "a\0"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(RequestError, match="printable"):
        playing().tap(DESKTOP, Rename(RED, name))


def test_a_phone_cannot_rename_another_seat():
    with pytest.raises(NotAllowedError):
        playing().tap(REDS_PHONE, Rename(GREEN, "Oleh"))


@pytest.mark.parametrize("secret", ["", "an old secret", "секрет"])
@pytest.mark.parametrize("command", [Look(), Choose("stay"), Rename(RED, "Oleh")])
def test_a_phone_with_a_wrong_secret_can_neither_look_nor_act(secret, command):
    with pytest.raises(SecretError):
        playing().tap(Actor(Source.PAGE, RED, secret), command)


def test_no_secret_is_right_while_phones_are_switched_off():
    with pytest.raises(SecretError):
        at_table.Family(secret=SECRET).tap(WATCHER, Look())


@pytest.mark.parametrize("source", [source for source in Source if source is not Source.DAEMON])
@pytest.mark.parametrize(
    "command", [Play("stay"), TakeBack(agreed=True), CommitEnded(), PowerOff()]
)
def test_nobody_can_go_round_the_screens_with_an_inner_command(source, command):
    family = playing("stay")
    with pytest.raises(NotAllowedError):
        family.tap(Actor(source), command)
    assert (family.history, family.shown.asleep) == (["stay"], False)


def test_a_browser_must_name_the_revision_that_it_answers():
    with pytest.raises(RequestError, match="revision"):
        playing().table.dispatch(DESKTOP, Choose("stay"))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (ChangeSetting("secret", "mine"), '"secret" is no setting'),
        (ChangeSetting("brightness", 9), '"brightness" can\'t be "9"'),
        (SeatBot(RED, "storng"), 'Did you mean "strong"'),
        (SeatBot(Colour.BLUE, "easy"), "can't have the blue seat"),
        (PickEdition("Ours"), 'no edition "Ours"'),
        (Shortcut("undo"), "can't be chosen now"),
    ],
)
@pytest.mark.parametrize("actor", [DESKTOP, REDS_PHONE])
def test_an_impossible_change_is_refused_with_its_cause_and_nobody_is_asked(actor, command, cause):
    family = playing()
    with pytest.raises(RequestError, match=cause):
        family.tap(actor, command)
    assert (family.screen, family.shown.requests) == ("game", ())


def test_the_menu_and_the_page_change_a_setting_alike():
    by_buttons, by_page = playing(), playing()
    by_buttons.from_menu("brightness", "5")
    by_page.tap(DESKTOP, ChangeSetting("brightness", 5))
    assert by_buttons.shown.settings == by_page.shown.settings != playing().shown.settings


def test_the_revision_stays_while_an_answer_would_mean_the_same():
    family = in_the_lobby()
    revision = family.shown.revision
    family.press("red.next")
    family.tap(REDS_PHONE, Rename(RED, "Oleh"))
    family.tap(WATCHER, ChangeSetting("sound", False))
    family.send(OfferStored({}))
    family.wait(200)
    assert family.shown.revision == revision


@pytest.mark.parametrize(
    "command",
    [
        OpenMenu(),
        Sit(RED),
        SeatBot(RED, "easy"),
        ChangeSetting("goal", "walls"),
        PickEdition(""),
        OfferStored({"Ours": at_table.STANDARD}),
        BeginGame(PlayMode.DICE_AND_DECK),
        ShowNotice("Hint", "Hint"),
    ],
)
def test_the_revision_moves_on_when_an_answer_would_mean_something_else(command):
    family = in_the_lobby()
    revision = family.shown.revision
    family.send(command)
    assert family.shown.revision > revision


def test_a_start_that_was_tapped_before_somebody_left_is_stale():
    family = in_the_lobby()
    family.press("red.ok", "green.ok", "blue.ok")
    revision = family.shown.revision
    family.tap(DESKTOP, Stand(Colour.BLUE))
    with pytest.raises(StaleError, match="moved on"):
        family.table.dispatch(REDS_PHONE, Start(RED), revision)


def test_two_players_can_join_at_the_same_moment():
    family = in_the_lobby()
    revision = family.shown.revision
    for seat in RED, GREEN:
        family.table.dispatch(DESKTOP, Sit(seat), revision)
    assert family.shown.seats.taken == [RED, GREEN]


@pytest.mark.parametrize("path", [(), ("settings", "phones")], ids=["menu", "QR code"])
def test_no_menu_blocks_a_phones_start(path):
    family = in_the_lobby()
    family.press("red.ok", "green.ok")
    revision = family.shown.revision
    family.press("menu")
    family.choose(*path)
    family.table.dispatch(REDS_PHONE, Start(RED), revision)
    family.finish_saving()
    assert family.screen == "game"


def test_a_refusal_says_that_the_table_has_moved_on_only_if_it_has():
    family = playing()

    def reason(actor, command, revision=None):
        with pytest.raises(RequestError) as refused:
            family.table.dispatch(actor, command, revision or family.shown.revision)
        return reason_of(refused.value)

    before_the_menu = family.shown.revision
    assert reason(WATCHER, Choose("stay")) is Reason.ONLY_WATCHING
    assert reason(GREENS_PHONE, Choose("stay")) is Reason.NOT_YOUR_QUESTION
    assert reason(REDS_PHONE, Start(RED)) is Reason.GAME_BEGUN
    family.press("menu")
    assert reason(REDS_PHONE, Choose("stay"), before_the_menu) is Reason.MENU_OPEN
    assert reason(REDS_PHONE, AskForHint()) is Reason.MENU_OPEN
    family.press("menu")
    assert reason(REDS_PHONE, Choose("stay"), before_the_menu) is Reason.SCREEN_CHANGED
    family.tap(REDS_PHONE, Choose("move d1"))
    assert reason(DESKTOP, Choose("stay")) is Reason.RESULT_COMING
    assert reason(REDS_PHONE, Choose("stay"), before_the_menu) is Reason.MOVED_ON


def test_undo_works_while_a_card_is_turning_over():
    family = playing()
    family.tap(DESKTOP, Choose("move d1"))
    assert family.shown.locked
    family.tap(DESKTOP, Shortcut("undo"))
    family.tap(DESKTOP, Choose("yes"))
    family.tap(DESKTOP, Choose("yes"))
    assert family.history == []
