"""JUnit XML: a suite for each file and a case for each step. A step that was not verified is skipped."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from prml_sym.report.model import Report
from prml_sym.report.wording import Diagnostic, diagnostics, locate, printable, step_name

_COUNTED = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def _outcome(diagnostic: Diagnostic) -> str | None:
    if diagnostic.severity == "error":
        unchecked = diagnostic.step.lost if diagnostic.step else diagnostic.rule == "input"
        return "error" if unchecked else "failure"
    return None if diagnostic.rule in ("proved", "tested") else "skipped"


def _add_case(suite: Element, diagnostic: Diagnostic) -> None:
    step, place = diagnostic.step, diagnostic.place
    name = step_name(step) if step else f"{diagnostic.label} line {place.line}"
    case = SubElement(suite, "testcase", classname=suite.attrib["name"], time="0")
    case.set("name", printable(f"{name}:{place.column}"))
    if outcome := _outcome(diagnostic):
        detail = SubElement(case, outcome, type=diagnostic.rule, message=printable(diagnostic.message))
        detail.text = "\n".join([printable(f"{locate(place)}: {diagnostic.label}"), *diagnostic.lines])


def _count(element: Element, kinds: tuple[str, ...]) -> None:
    element.set("tests", str(len(element.findall(".//testcase"))))
    for attribute in kinds:
        element.set(attribute, str(len(element.findall(f".//{_COUNTED[attribute]}"))))
    element.set("time", "0")


def render_junit(report: Report) -> str:
    root = Element("testsuites", name="prml-sym")
    suites: dict[str, Element] = {}
    for diagnostic in diagnostics(report, verbose=True):
        path = printable(diagnostic.place.path) or "prml-sym"
        if path not in suites:
            suites[path] = SubElement(root, "testsuite", name=path)
        _add_case(suites[path], diagnostic)
    for suite in suites.values():
        _count(suite, ("failures", "errors", "skipped"))
    _count(root, ("failures", "errors"))
    indent(root)
    return '<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, encoding="unicode") + "\n"
