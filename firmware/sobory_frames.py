"""The Pico's side of the framing that docs/pico-protocol.md describes."""

from binascii import a2b_base64, b2a_base64, crc32

START, END = ord("#"), ord("\r")
LONGEST = 1216  # The text of a frame for 300 LEDs.


def frame(message: bytes) -> bytes:
    return b"#" + b2a_base64(message + _checksum(message))[:-1] + b"\r"


def _checksum(message: bytes) -> bytes:
    return crc32(message).to_bytes(4, "big")


class Decoder:
    """Finds the messages in a stream, a byte at a time."""

    def __init__(self) -> None:
        self._text = bytearray(LONGEST)
        self._length = -1  # Outside a frame.

    def take(self, byte: int) -> bytes:
        """Returns the message that this byte completes, or nothing."""
        length = self._length
        if byte == START:
            self._length = 0
        elif byte != END and 0 <= length < LONGEST:
            self._text[length] = byte
            self._length = length + 1
        else:
            self._length = -1
            if byte == END and length > 0:
                return self._checked(length)
        return b""

    def _checked(self, length: int) -> bytes:
        try:
            data = a2b_base64(self._text[:length])
        except ValueError:
            return b""
        message = data[:-4]
        return message if data[-4:] == _checksum(message) else b""
