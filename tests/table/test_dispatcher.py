"""Who may ask what of the table, and when an answer is stale."""

import pytest

from sobory_pi.errors import NotAllowedError, RequestError, SecretError, StaleError
from sobory_pi.game.record import PlayMode
from sobory_pi.game.things import Colour
from sobory_pi.table.commands import (
    Actor,
    Approval,
    AskForHint,
    BeginGame,
    ChangeSetting,
    CheckSeat,
    Choose,
    CommitEnded,
    GoBack,
    Look,
    OfferStored,
    OpenMenu,
    PickEdition,
    Play,
    PowerOff,
    Rename,
    RequestApproval,
    SeatBot,
    Shortcut,
    ShowNotice,
    Sit,
    Source,
    Stand,
    Start,
    TakeBack,
)
from tests.table import family as at_table

RED, GREEN, SECRET = Colour.RED, Colour.GREEN, "the secret"
DESKTOP, WATCHER = Actor(Source.PAGE), Actor(Source.PAGE, secret=SECRET)
REDS_PHONE, GREENS_PHONE = (Actor(Source.PAGE, seat, SECRET) for seat in (RED, GREEN))


def in_the_lobby():
    return at_table.Family(phones=True, secret=SECRET)


def playing(*history):
    return at_table.playing(*history, phones=True, secret=SECRET)


def ask(family, actor, command):
    family.table.dispatch(actor, command, family.shown.revision)
    family.finish_saving()


@pytest.mark.parametrize("actor", [DESKTOP, REDS_PHONE])
def test_a_tap_plays_a_choice(actor):
    family = playing()
    ask(family, actor, Choose("move d1"))
    assert family.history[0] == "move d1"


@pytest.mark.parametrize("actor", [WATCHER, GREENS_PHONE])
def test_nobody_else_can_answer(actor):
    family = playing()
    with pytest.raises(NotAllowedError):
        ask(family, actor, Choose("move d1"))
    assert family.history == []


def test_a_repeated_tap_never_answers_the_next_question():
    family = playing()
    revision = family.shown.revision
    ask(family, DESKTOP, Choose("stay"))
    with pytest.raises(StaleError, match="too soon"):
        ask(family, DESKTOP, Choose("stay"))
    family.wait(1)
    with pytest.raises(StaleError, match="moved on"):
        family.table.dispatch(DESKTOP, Choose("stay"), revision)
    assert family.history == ["stay"]


def test_nobody_answers_for_a_bot_but_the_menu_still_opens():
    family = playing()
    family.send(SeatBot(RED, "easy"))
    with pytest.raises(StaleError, match="bot"):
        ask(family, DESKTOP, Choose("move d1"))
    ask(family, DESKTOP, OpenMenu())
    assert (family.screen, family.history) == ("menu", [])


def test_a_choice_that_is_not_offered_is_refused():
    with pytest.raises(RequestError, match="can't be chosen now"):
        ask(playing(), DESKTOP, Choose("move h8"))


def test_a_phones_request_waits_for_a_real_button():
    family = playing()
    ask(family, REDS_PHONE, ChangeSetting("sound", False))
    assert "A phone asks" in family.text
    for command in Choose("yes"), GoBack(), OpenMenu():
        with pytest.raises(NotAllowedError):
            ask(family, REDS_PHONE, command)
    with pytest.raises(StaleError):
        ask(family, REDS_PHONE, ChangeSetting("language", "uk"))
    assert family.shown.settings.sound
    family.choose("yes")
    assert not family.shown.settings.sound


def test_a_refused_request_changes_nothing():
    family = in_the_lobby()
    ask(family, WATCHER, Shortcut("dice and deck"))
    family.press("red.ok")
    assert (family.screen, family.shown.play) == ("lobby", None)


def test_the_desktop_needs_no_approval_for_a_setting_but_is_asked_before_an_ending():
    family = playing()
    ask(family, DESKTOP, ChangeSetting("goal", "walls"))
    assert family.shown.settings.rules.goal == "walls"
    ask(family, DESKTOP, Shortcut("new game"))
    assert family.screen == "confirm"
    ask(family, DESKTOP, GoBack())
    ask(family, DESKTOP, OpenMenu())
    assert family.screen == "menu"


def test_phones_take_their_own_seats_and_start():
    family = in_the_lobby()
    ask(family, REDS_PHONE, Sit(RED))
    with pytest.raises(NotAllowedError):
        ask(family, REDS_PHONE, Sit(GREEN))
    ask(family, GREENS_PHONE, Sit(GREEN))
    ask(family, REDS_PHONE, Stand(RED))
    with pytest.raises(RequestError, match="one more seat"):
        ask(family, GREENS_PHONE, Start(GREEN))
    ask(family, REDS_PHONE, Sit(RED))
    ask(family, GREENS_PHONE, Start(GREEN))
    assert family.shown.match.setup.order == (GREEN, RED)
    with pytest.raises(StaleError):
        ask(family, REDS_PHONE, Start(RED))


def test_a_phone_has_a_hint_on_its_own_turn_only_and_needs_no_press():
    family = playing()
    with pytest.raises(NotAllowedError):
        ask(family, GREENS_PHONE, AskForHint())
    ask(family, REDS_PHONE, AskForHint())
    family.wait(1)
    assert family.screen == "game"
    assert family.shown.root.content.hint.action == family.cursor


def test_any_seat_may_enter_a_bots_card_but_not_a_persons():
    family = in_the_lobby()
    for wanted in ChangeSetting("way", PlayMode.THEIR_CARDS), SeatBot(GREEN, "easy"):
        ask(family, DESKTOP, wanted)
    ask(family, REDS_PHONE, Sit(RED))
    ask(family, REDS_PHONE, Start(RED))
    family.watch()
    family.choose("move d1")
    assert family.shown.seats.asked == [RED]
    ask(family, DESKTOP, SeatBot(RED, "easy"))
    with pytest.raises(NotAllowedError):
        ask(family, WATCHER, Choose("card alms"))
    ask(family, GREENS_PHONE, Choose("card alms"))
    assert family.history == ["move d1", "card alms"]


def test_a_phone_gets_a_bots_seat_only_once_the_table_agrees():
    family = in_the_lobby()
    ask(family, DESKTOP, SeatBot(RED, "strong"))
    with pytest.raises(NotAllowedError, match="bot"):
        ask(family, WATCHER, CheckSeat(RED))
    for command in Sit(RED), Stand(RED), Start(RED):
        with pytest.raises(NotAllowedError, match="bot"):
            ask(family, REDS_PHONE, command)
    ask(family, WATCHER, SeatBot(RED, None))
    assert family.shown.seats.bots == {RED: "strong"}
    family.choose("yes")
    ask(family, WATCHER, CheckSeat(RED))


def test_a_name_is_tidied_and_can_be_taken_off():
    family = playing()
    ask(family, REDS_PHONE, Rename(RED, "  Оля \n К "))
    assert "Оля К" in family.text
    ask(family, REDS_PHONE, Rename(RED, ""))
    assert family.shown.settings.names == {}


@pytest.mark.parametrize("name", ["x" * 13, "\ue000", "a\0"])
def test_a_name_that_cannot_be_shown_is_refused(name):
    with pytest.raises(RequestError, match="printable"):
        ask(playing(), DESKTOP, Rename(RED, name))


def test_a_phone_cannot_rename_another_seat():
    with pytest.raises(NotAllowedError):
        ask(playing(), REDS_PHONE, Rename(GREEN, "Oleh"))


@pytest.mark.parametrize("secret", ["", "an old secret", "секрет"])
@pytest.mark.parametrize("command", [Look(), Choose("stay"), Rename(RED, "Oleh")])
def test_a_phone_with_a_wrong_secret_can_neither_look_nor_act(secret, command):
    with pytest.raises(SecretError):
        ask(playing(), Actor(Source.PAGE, RED, secret), command)


def test_no_secret_is_right_while_phones_are_switched_off():
    with pytest.raises(SecretError):
        ask(at_table.Family(secret=SECRET), WATCHER, Look())


@pytest.mark.parametrize("source", [source for source in Source if source is not Source.DAEMON])
@pytest.mark.parametrize(
    "command", [Play("stay"), TakeBack(agreed=True), CommitEnded(), PowerOff()]
)
def test_nobody_can_go_round_the_screens_with_an_inner_command(source, command):
    family = playing("stay")
    with pytest.raises(NotAllowedError):
        ask(family, Actor(source), command)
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
        ask(family, actor, command)
    assert family.screen == "game"


def test_the_menu_and_the_page_change_a_setting_alike():
    by_buttons, by_page = playing(), playing()
    by_buttons.from_menu("brightness", "5")
    ask(by_page, DESKTOP, ChangeSetting("brightness", 5))
    assert by_buttons.shown.settings == by_page.shown.settings != playing().shown.settings


def test_the_revision_stays_while_an_answer_would_mean_the_same():
    family = in_the_lobby()
    revision = family.shown.revision
    family.press("red.next")
    ask(family, REDS_PHONE, Sit(RED))
    ask(family, REDS_PHONE, Rename(RED, "Oleh"))
    family.send(OfferStored({}))
    family.wait(200)
    assert family.shown.revision == revision


@pytest.mark.parametrize(
    "command",
    [
        OpenMenu(),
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


def test_a_phone_in_the_editor_picks_an_edition_only_with_a_granted_approval():
    family, approval = in_the_lobby(), Approval("Save it")
    editor = Actor(Source.EDITOR, secret=SECRET, approval=approval)
    family.send(OfferStored({"Ours": at_table.STANDARD}))
    ask(family, editor, PickEdition("Ours"))
    assert (family.screen, family.shown.settings.edition) == ("confirm", "")
    family.choose("no")
    ask(family, editor, RequestApproval(approval))
    family.choose("yes")
    ask(family, editor, PickEdition("Ours"))
    assert (family.screen, family.shown.settings.edition) == ("lobby", "Ours")


def test_a_request_that_became_impossible_while_it_waited_says_so():
    family = in_the_lobby()
    family.send(OfferStored({"Ours": at_table.STANDARD}))
    ask(family, WATCHER, PickEdition("Ours"))
    family.send(OfferStored({}))
    family.choose("yes")
    assert ("Not done" in family.text, family.shown.settings.edition) == (True, "")
