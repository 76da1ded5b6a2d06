"""A CI summary as JUnit XML, with only what Jenkins' schema allows (the xUnit plugin's junit-10.xsd)."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from crosscheck.reports.ci_summary import CiSummary, Note, Result, State
from crosscheck.text import printable, shorten

# A known fault is written as pytest writes an expected failure: seen, but neither passed nor failed.
_TAGS = {
    State.FAILED: "failure",
    State.NOT_CHECKED: "error",
    State.KNOWN: "skipped",
    State.SKIPPED: "skipped",
}


def junit_xml(ci_summary: CiSummary) -> bytes:
    tags = [_TAGS.get(result.state) for result in ci_summary.results]
    totals = {
        "name": f"crosscheck {ci_summary.command}",
        "tests": str(len(tags)),
        "failures": str(tags.count("failure")),
        "errors": str(tags.count("error")),
        "time": f"{ci_summary.seconds or 0:.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, skipped=str(tags.count("skipped")))
    properties = SubElement(suite, "properties")
    for name, value in {"status": str(ci_summary.status), **ci_summary.facts}.items():
        SubElement(properties, "property", name=_text(name), value=_text(value))
    suite.extend(_case(ci_summary.command, result) for result in ci_summary.results)
    SubElement(suite, "system-out").text = _text("\n".join([ci_summary.conclusion, *ci_summary.remarks]))
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True) + b"\n"


def _case(command: str, result: Result) -> Element:
    group = _text(f"crosscheck.{command}.{result.group}".removesuffix("."))
    case = Element("testcase", classname=group, name=_text(result.name), time="0")
    notes = sorted(result.notes, key=lambda note: note.state is not result.state)
    if tag := _TAGS.get(result.state):
        message = result.summary
        if notes and notes[0].state is result.state:
            more = sum(note.state is result.state for note in notes) - 1
            message = _label(notes[0]) + f" (and {more:,} more)" * bool(more)
        problem = SubElement(case, tag, type=result.state.value, message=_text(shorten(message, 1000)))
        problem.text = _text("\n\n".join(f"{_label(note)}\n{note.body}".strip() for note in notes))
    SubElement(case, "system-out").text = _text(result.summary)
    return case


def _label(note: Note) -> str:
    place = f"{note.place[0]}:{note.place[1]}: " if note.place else "known: " * (note.state is State.KNOWN)
    return place + note.title


def _text(text: str) -> str:
    return printable(text, lines=True)
