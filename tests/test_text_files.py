import pytest

from spinword.errors import Problem
from spinword.text import read_text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('shrug = "¯_(ツ)_/¯"\n', "utf-8"),
        ('prefix = "ÉÈ"\nsuffix = "£"\nsuffix = "☕"\na = "₽ "\n', "utf-8"),
        ('# coding: cp1252\nname = "Ñ"\n', "utf-8"),
        ('# coding: cp1252\nname = "Ñ"\n', "utf-8-sig"),
        ('name = "ÀÉÎÕÜ àéîõü"\n', "cp1252"),
        ('name = "ÀÉÎÕÜ àéîõü"\n', "utf-16"),
        ("", "utf-8"),
    ],
)
def test_a_short_file_of_symbols_and_accents_is_read_as_it_was_typed(tmp_path, text, encoding):
    (path := tmp_path / "own.toml").write_text(text, encoding)
    assert read_text(path) == text


@pytest.mark.parametrize("data", [bytes(range(256)), "seats = 3".encode("utf-16-le")])
def test_what_is_not_text_is_refused(tmp_path, data):
    (path := tmp_path / "own.toml").write_bytes(data)
    with pytest.raises(Problem, match="is not text"):
        read_text(path)
