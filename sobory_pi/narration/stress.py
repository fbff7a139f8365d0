"""Stress marks for the Ukrainian words that RHVoice would stress wrongly, or not at all.

To see where it puts a word's stress by itself, compare the word's sound with that of each marked
form: one of them is the same, byte for byte.
"""

import re

from sobory_pi.devices.sound.utterance import without_stress

_STRESSED = (
    *("молви́", "срі́бло", "срі́бла", "хлі́би", "хлі́бів", "образі́в", "всі образи́", "образи́ й"),
    *("впере́д", "налі́во", "деі́нде", "че́рзі", "хо́ду", "щохо́ду", "ра́зу"),
    *("стрілки́", "стрілка́ми", "кнопка́ми", "кнопо́к", "свічки́", "стрічки́", "тріски́"),
    *("вихо́дите", "зазви́чай", "са́ме", "та са́ма", "ці слова́", "забирати ні́чого"),
)
_BY_SPELLING = {without_stress(words): words for words in _STRESSED}
_ANY = re.compile(rf"(?<![\w'])({'|'.join(_BY_SPELLING)})(?![\w'])", re.IGNORECASE)


def stressed(sentence: str) -> str:
    return _ANY.sub(lambda found: found[0][0] + _BY_SPELLING[found[0].lower()][1:], sentence)
