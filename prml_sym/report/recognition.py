"""Knows a report of ours, in any format and from any release, so that nothing else is written over."""

from __future__ import annotations

import json
import re

_LAST_LINE = re.compile(r"\d+ steps?: \d+ proved, \d+ tested, \d+ refuted, \d+ given, \d+ unknown(; .*)?")
_LINE_OF_A_MESSAGE = re.compile(
    r"(.*: )?(error|warning|note)\[[^\]]*\]: .*"
    r"| +--> .*| *\d* \|.*| += .*"
    r"|::(error|warning|notice) .*"
    r"|.* \d+ proved, \d+ tested, \d+ refuted, \d+ given, \d+ unknown"
    r"|"
)
_JUNIT = '<?xml version="1.0" encoding="utf-8"?>\n<testsuites name="prml-sym"'
_HTML = re.compile(r'<!DOCTYPE html>\n<html lang="en"><head>(<meta [^>]*>\n)*<title>prml-sym report</title>')


def is_report(text: str) -> bool:
    return text.startswith(_JUNIT) or bool(_HTML.match(text)) or _is_messages(text) or _is_json_report(text)


def _is_messages(text: str) -> bool:
    """Every line counts: someone's notes may end with a report that was pasted in."""
    *lines, last = text.rstrip("\n").split("\n")
    return bool(_LAST_LINE.fullmatch(last)) and all(map(_LINE_OF_A_MESSAGE.fullmatch, lines))


def _is_json_report(text: str) -> bool:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return False
    match document:
        case {"version": int(), "summary": {"proved": _, "refuted": _}, "steps": list(), "problems": list()}:
            return True
        case {"runs": [{"tool": {"driver": {"name": "prml-sym"}}}]}:
            return True
    return False
