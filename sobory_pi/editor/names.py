"""The names that the editor gives to editions, and those that it refuses."""

from itertools import count

from sobory_pi.editions.edition_file import LONGEST_NAME, tidy_name
from sobory_pi.editions.store import EditionStore, name_key
from sobory_pi.editor.translator import EditorTranslator
from sobory_pi.languages import LANGUAGES
from sobory_pi.parsing.letters import skeleton, tidy


def reserved_name_fault(name: str, store: EditionStore, tr: EditorTranslator) -> str | None:
    """Returns why a name can't be given, if it would pass for the standard edition's.

    An edition that already has such a name may keep it.
    """
    titles = [EditorTranslator(language).say("Standard edition") for language in LANGUAGES]
    reserved = {skeleton(words) for title in titles for words in (title, title.split()[0])}
    if skeleton(name) not in reserved or tidy(name) in store.names():
        return None
    return tr.say("The table's own edition has this name. Choose another, such as “Our box”.")


def numbered_name(name: str, store: EditionStore) -> str:
    """Returns the name with the first number after it that makes it free."""
    taken = set(map(name_key, store.names()))
    numbered = (tidy_name(f"{name[: LONGEST_NAME - len(f' {n}')]} {n}") for n in count(2))
    return next(each for each in numbered if name_key(each) not in taken)
