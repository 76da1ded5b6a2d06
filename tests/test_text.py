from crosscheck.text import one_line, printable, shorten


def test_what_a_terminal_would_obey_is_written_as_escapes():
    assert printable("a\x1b[31m\tb\n\u202e\udc80 é\xa0ü") == "a\\x1b[31m\\tb\\n\\u202e\\udc80 é\xa0ü"
    assert printable("a\tb\nc\rd\x00", lines=True) == "a\tb\nc\\rd\\x00"


def test_one_line_drops_colours_and_control_characters_and_escapes_the_rest():
    assert one_line(" \x1b[1;31mError\x1b[0m:\r\n  no \x1b]0;a\x07\u202e ") == "Error: no ]0;a \\u202e"


def test_shortened_text_is_no_longer_than_asked():
    assert (shorten("abcde", 5), shorten("abcdef", 5)) == ("abcde", "abcd…")
