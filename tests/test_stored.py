import pytest

from crosscheck.errors import InputError
from crosscheck.stored import TomlFormat

TOML = TomlFormat(2, "# about\n", most_bytes=2**20)


def add(name):
    return lambda document: document["known"].append({"name": name})


def test_an_update_keeps_comments_and_what_was_written_since_the_file_was_read(tmp_path):
    path = tmp_path / "baseline.toml"
    assert TOML.read(path, may_be_new=True) == {"known": []}
    path.write_text("format = 1\n# mine\n[[known]]\nname = 'theirs'\n")
    assert TOML.update(path, add("ours")) == {"known": [{"name": "theirs"}, {"name": "ours"}]}
    assert path.read_text().startswith("format = 2\n# mine\n")


@pytest.mark.parametrize(
    ("text", "name", "words"),
    [
        ("format = 3\n", "x", "upgrade crosscheck"),
        ("format = 2\nother = 1\n", "x", "unknown section or key `other`"),
        ("format = 2\n", "x" * 2**20, "over the limit"),
    ],
    ids=["newer", "foreign", "too large to read again"],
)
def test_a_file_that_cannot_be_updated_is_left_as_it_is(tmp_path, text, name, words):
    path = tmp_path / "baseline.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=words):
        TOML.update(path, add(name))
    assert path.read_text() == text
