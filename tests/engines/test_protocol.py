import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.engines.protocol import excerpt, parse_reply, question

ONE, TWO = ("value",), ("lower", "upper")
doubles = st.floats(allow_nan=False)


def test_counts_go_out_as_plain_digits():
    assert question("binom_cdf", [1e9, 1e13, 1e-7]) == "binom_cdf 1000000000 10000000000000 1e-07"


@given(st.floats(0, 1e13))
def test_every_argument_survives_the_trip(value):
    assert float(question("q", [value]).split()[1]) == value


@given(doubles, doubles, st.sampled_from([repr, float.hex, "{:.17g}".format, "{:.16E}".format]), st.data())
def test_values_come_back_exactly_in_any_usual_format(lower, upper, spell, data):
    gap, end = data.draw(st.sampled_from([" ", "\t", "   "])), data.draw(st.sampled_from(["", " ", "\r"]))
    line = gap.join(["=", "17", spell(lower), spell(upper)]) + end
    assert parse_reply(line.encode(), 17, TWO).values == (lower, upper)


@pytest.mark.parametrize("word", [b"nan", b"-nan", b"NaN", b"NA"])
def test_spellings_of_nan(word):
    assert math.isnan(parse_reply(b"= 1 " + word, 1, ONE).values[0])


@pytest.mark.parametrize("word", [b"inf", b"Inf", b"+Inf", b"Infinity", b"1e999", b"0x1p99999"])
def test_spellings_of_infinity(word):
    assert parse_reply(b"= 1 " + word, 1, ONE).values == (math.inf,)


@pytest.mark.parametrize("line", [b"", b"=", b"=====", b"==17== leak", b"=> 17", b"x = 17", b"= ready ="])
def test_other_lines_are_no_reply(line):
    assert parse_reply(line, 17, ONE) is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"= 17 0,5", "decimal comma"),
        (b"= 17 1,5E-07", "decimal comma"),
        (b"= 17 0.1,0.2", "only spaces"),
        (b"= 17 [0.5]", "only spaces"),
        (b"= 17 \x1b[33m0.5\x1b[39m", "colour codes"),
        (b"\x1b[32m= 17 0.5\x1b[0m", "colour codes"),
        (b"= 17 undefined", "'undefined'"),
        (b"= 17 1_0", "'1_0'"),
        (b"= 17", "0 values, not 1"),
        (b"= 17 0.1 0.2", "2 values, not 1"),
    ],
)
def test_usual_mistakes_are_named(line, cause):
    reply = parse_reply(line, 17, ONE)
    assert reply.kind == "garbled"
    assert cause in reply.text


@given(st.integers(0, 10**30).filter(lambda other: other != 17))
def test_a_reply_to_another_id_is_never_taken(other):
    assert parse_reply(b"= %d 0.5" % other, 17, ONE).kind == "stray"


@given(st.binary(max_size=40) | st.text("0123456789.,e+-xpnaif \x1b[m", max_size=12).map(str.encode))
def test_any_bytes_give_the_values_that_they_spell_or_a_printable_cause(rest):
    reply = parse_reply(b"= 17 " + rest, 17, ONE)
    assert reply.text.isprintable()
    if reply.kind == "values" and b"x" not in rest.lower() and b"NA" not in rest:
        assert repr(reply.values) == repr((float(rest),))


def test_a_long_word_is_refused_without_backtracking():
    assert parse_reply(b"= 17 " + b"1" * 10**6 + b"x", 17, ONE).kind == "garbled"


def test_an_excerpt_is_one_short_plain_line():
    assert excerpt(b"\x1b[31mbad\x1b[0m\n\x07\xff " + b"x" * 50, 10) == "bad \ufffd xxx…"
