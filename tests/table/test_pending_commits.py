"""What the players agree on while a move is still being saved is done after it, and not dropped."""

from sobory_pi.table.commands import CommitEnded, PowerOff
from tests.table.family import playing

A_ROUND = ("move d1", "card hermit", "move d8", "card hermit")


def saving(choice, *history, **game):
    """A family whose last choice has not reached the disk."""
    family = playing(*history, **game)
    family.disk_keeps_up = False
    family.choose(choice)
    assert family.history == list(history)
    return family


def test_an_undo_takes_back_the_move_that_was_being_saved():
    family = saving("move d2", *A_ROUND)
    family.from_menu("undo")
    assert "Red: to d2" in family.text
    family.choose("yes")
    family.choose("yes", seat="green")
    family.finish_saving()
    assert (family.history, family.screen) == (list(A_ROUND), "game")
    assert "Taken back" in family.text


def test_a_new_game_follows_the_move_and_the_old_game_keeps_it():
    family = saving("move d2", *A_ROUND)
    family.from_menu("new game", "yes")
    assert "move d2" in family.record.history
    family.finish_saving()
    assert family.screen == "lobby"
    family.disk_keeps_up = True
    family.choose("continue")
    assert family.history[:5] == [*A_ROUND, "move d2"]


def test_a_correction_follows_the_move_and_each_is_saved_before_it_is_shown():
    family = saving("stay")
    family.from_menu("correct", "supply", "red", "wax", "2")
    assert (family.history, family.record.history) == ([], ("stay",))
    family.send(CommitEnded())
    assert (family.history, family.record.history) == (["stay"], ("stay", "correct red wax 2"))
    family.send(CommitEnded())
    assert family.history == ["stay", "correct red wax 2"]


def test_a_last_round_and_a_leaving_player_both_follow_the_move():
    family = saving("stay", order=("red", "blue", "green"))
    family.from_menu("last round", "yes")
    family.from_menu("leave", "leave blue", "yes")
    family.finish_saving()
    assert family.history == ["stay", "last round", "leave blue"]


def test_a_correction_that_the_move_made_impossible_is_refused_in_words():
    family = saving("move d1")
    family.from_menu("correct", "figure", "green", "d1")
    family.finish_saving()
    assert "Not done The game has changed since you asked." in family.text
    assert family.game.players[1].cell == "green-arch"


def test_a_question_stays_open_when_the_save_ends_before_its_answer():
    family = saving("stay")
    family.from_menu("undo")
    family.disk_keeps_up = True
    family.choose("yes")
    assert family.history == []


def test_powering_off_goes_ahead_when_the_save_ends_meanwhile():
    family = saving("stay")
    family.from_menu("power off", "yes")
    family.finish_saving()
    family.wait(10)
    assert PowerOff() in family.table.take_events()


def test_a_page_about_the_old_position_closes_when_the_move_is_shown():
    family = saving("move d1")
    family.from_menu("positions")
    family.finish_saving()
    assert family.screen == "menu"


def test_a_new_game_that_is_agreed_twice_is_saved_once():
    family = saving("stay")
    family.from_menu("new game", "yes")
    family.from_menu("new game", "yes")
    family.send(CommitEnded(), CommitEnded())
    assert (family.screen, family.table.awaits_commit) == ("lobby", False)
