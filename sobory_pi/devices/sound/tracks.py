"""The two sounds that the speaker mixes, an utterance and a tune, and how far each has got."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from sobory_pi.devices.buzzer import Note
from sobory_pi.devices.sound.samples import SENTENCE_GAP_S, size_of, tone
from sobory_pi.devices.sound.synthesiser import Clip
from sobory_pi.devices.sound.utterance import Utterance

TUNE_LEVEL = 0.15
NOTE_FADE_S = 0.004


@dataclass(eq=False)
class SpeechTrack:
    """An utterance that the speaker was given."""

    number: int
    utterance: Utterance
    clips: list[Clip]
    browsers: set[object]
    """Those that are playing it, and have not yet said that it has ended."""
    gain: float
    begun_at: float
    first_sound_at: float | None = None
    """When its first audible sample leaves the device, by the monotonic clock."""
    sound_ends_at: float = 0
    cut: bool = False
    ended: bool = False
    _clip: int = field(default=0, init=False)
    _offset: int = field(default=0, init=False)
    """Is negative in the gap before a sentence."""

    @property
    def going(self) -> bool:
        return not (self.cut or self.ended)

    @property
    def all_read(self) -> bool:
        return self._clip == len(self.clips)

    def read(self, size: int) -> bytes:
        """Returns the next of its sound, which is less or nothing if that is not ready."""
        while not self.all_read:
            clip = self.clips[self._clip]
            finished = clip.finished.is_set()  # First, as the sound may grow meanwhile.
            if self._offset < 0:
                sound = bytes(min(size, -self._offset))
            else:
                sound = clip.sound[self._offset : self._offset + size]
            self._offset += len(sound)
            if sound or not finished:
                return sound
            self._clip += 1
            self._offset = -size_of(SENTENCE_GAP_S) if clip.sound else 0
        return b""


@dataclass(eq=False)
class TuneTrack:
    """A tune that the speaker was given."""

    number: int
    notes: Sequence[Note]
    browsers: frozenset[object]
    """Those that are to play it. One that comes later must not."""
    _offset: int = field(default=0, init=False)

    def read(self, size: int) -> bytes:
        """Returns the next of its sound. Once it has ended, that is nothing."""
        start, sound = self._offset, b""
        for hertz, seconds in self.notes:
            if start < size_of(seconds) and len(sound) < size:
                sound += _note(hertz, seconds)[max(start, 0) :][: size - len(sound)]
            start -= size_of(seconds)
        self._offset += size
        return sound

    def rewind(self, seconds: float) -> None:
        self._offset = max(self._offset - size_of(seconds), 0)


@lru_cache(32)
def _note(hertz: float, seconds: float) -> bytes:
    return tone(hertz, seconds, TUNE_LEVEL, NOTE_FADE_S)
