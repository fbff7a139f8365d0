"""The stress of the game's terms, as the real RHVoice says them."""

from contextlib import closing

import pytest

from sobory_pi.config import SpeechConfig
from sobory_pi.devices.sound.process import Sentence, SynthesisProcess
from sobory_pi.narration.stress import stressed
from tests.programs import need

# The stressed vowel is the capital.
TERMS = """
    собОр собОрник молвА молвИ молвУ хлІби хлІбів вОску сОлі срІбло срІбла монАх монАхи артІль
    благословЕння дружИнник богатИр Образ образІв житіЄ селО солевАрня фортЕця Ярмарок рікА рікУ
    бурелОм часОвня Арка єпИскоп кЕлії цЕрква стІни дзвінИця вІдкуп загИбель пАрне непАрне вперЕд
    розбІйники кочівникИ язИчники відлЮдник пожЕртва бОртник купЕць негОда лісорУби жебракИ
"""


def marked(term):
    return "".join(c.lower() + "\N{COMBINING ACUTE ACCENT}" if c.isupper() else c for c in term)


@pytest.fixture(scope="module")
def sound_of():
    need("RHVoice-test")
    voice = SpeechConfig().voice("uk", "female")
    with closing(SynthesisProcess()) as process:
        process.read_installed()
        yield lambda word: b"".join(process.speak(Sentence(word, "uk", "female"), voice))


def test_each_term_sounds_as_it_does_with_the_right_stress(sound_of):
    wrong = [t for t in TERMS.split() if sound_of(stressed(t.lower())) != sound_of(marked(t))]
    assert wrong == []
    assert sound_of("хліби") != sound_of(marked("хлІби"))


def test_a_mark_keeps_the_capital_and_touches_no_other_word():
    assert stressed("Срібло, посрібло.") == "С" + marked("рІбло, посрібло.")
