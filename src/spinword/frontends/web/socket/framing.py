"""The two kinds of WebSocket frame that every move needs (RFC 6455, section 5.2).

`websockets` reads and writes every other kind. For these two it is too slow.
"""

from struct import Struct

_WHOLE, _WHOLE_TEXT, _MASKED = 0x80, 0x81, 0x80
_SHORT = 125  # bytes, whose number fits in the header's second byte
_HEAD = 6  # of a client's short frame, with its mask
_medium, _long = Struct("!BBH").pack, Struct("!BBQ").pack


def text_frame(text: bytes) -> bytes:
    """From a server, so it has no mask."""
    if (size := len(text)) <= _SHORT:
        return bytes((_WHOLE_TEXT, size)) + text
    if size < 2**16:
        return _medium(_WHOLE_TEXT, 126, size) + text
    return _long(_WHOLE_TEXT, 127, size) + text


def is_one_short(data: bytes) -> bool:
    """Whether these bytes from a client are exactly one short frame, and a whole message."""
    size = len(data) - _HEAD
    return 0 <= size <= _SHORT and data[1] == _MASKED + size and data[0] >= _WHOLE


def text_in(short: bytes) -> bytes | None:
    """None for any other kind of frame."""
    if short[0] != _WHOLE_TEXT:
        return None
    size = len(short) - _HEAD
    mask = (short[2:_HEAD] * 32)[:size]
    return (int.from_bytes(short[_HEAD:]) ^ int.from_bytes(mask)).to_bytes(size)
