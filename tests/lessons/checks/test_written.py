from hypothesis import given, settings
from hypothesis import strategies as st

from crosscheck.lessons.running.record import Step

STEP = Step(
    output="  mean     sd\n12.345 0.0672\n", values=[("x", [12.3451, 0.06724]), ("y", [1e308, 5e-324, 0.0])]
)
WORDS = r"""
    0 1 -1 2 7 12.35 12.53 0.067 .67 0,67 1.200 1,200 100 99.9 0.0 -0.00 170 1/0 3/7 ٣
    1e308 1.7e308 9e999 1.23e-320 5.0e-324 12e-999 \times10^{
    = ≈ \approx + - − * / ^ ! ± ( ) [ ] { } $ $$ % \% , ; . | & \\ < > ` <!-- --> <sup> </sup> ² ⁻¹
    \frac \binom \sqrt \sum_{k=0}^9 k exp ln e π Φ \Phi^{-1} \choose \begin{array}{c} \end{array}
    t(18)= F(2,9)= r(1)= z= ,p= ,p< χ²(1)= ,η²p= mean Total
"""
PIECES = [*WORDS.split(), " ", " = ", "\n", "\n\n", "\n|-|-|\n| ", "\n| Total | ", "9" * 40, f"0.{1:040}"]
PROSE = st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25)
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(prose=PROSE, language=st.sampled_from(["en", "de"]))
def test_any_prose_is_read_and_its_claims_point_at_their_text(judged, prose, language):
    document, claims = judged(f"---\nlang: {language}\n---", STEP, prose)
    lines = document.text.split("\n")
    for claim in claims:
        assert lines[claim.line - 1][claim.column - 1 :].startswith(claim.text)


def test_the_attributes_of_a_tag_are_no_prose(judged):
    assert judged(STEP, '<iframe height="12.53" allowfullscreen></iframe>')[1] == []


def test_a_column_too_large_to_add_up_is_left_alone(flagged):
    assert flagged("|a|b|\n|-|-|\n|x|1.7e308|\n|y|1.7e308|\n|Total|1.7e308|\n") == []


def test_numbers_at_the_ends_of_the_doubles_are_no_slips(flagged):
    assert flagged(STEP, "It is 1.23e-320, or 1.70e308.") == []
