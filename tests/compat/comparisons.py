"""Says how strictly each kind of output must match the recording.

A filter reduces output to the part that is promised to stay. Only that part is recorded. It must
then match exactly, except that JSON may gain keys, a table may gain columns at its end, and a
proven score may gain its length.
"""

import csv
import json
import math
import re
from typing import Any, Callable

ANYTHING = "..."
RELEASED_OPTIONS = {"Rules", "Misere", "MaxTake", "Skill Level", "Seed", "MultiPV", "Threads",
                    "Hash", "Move Overhead", "PV Length"}


def exact_lines(output: str, _: list[str]) -> list[str]:
    *lines, rest = output.replace("\r", "\\r").split("\n")
    return lines + ([rest + "(no line end)"] if rest else [])


def protocol(output: str, _: list[str]) -> list[str]:
    """Drops new options, their ranges, the work done, the choice of move, and wording for people.

    Of a best move it keeps only whether the last response listed it.
    """
    lines: list[str] = []
    listed: list[str] = []
    for line in exact_lines(output, []):
        first, _blank, rest = line.partition(" ")
        if option := re.match(r"option name (.*) type \S+ default \S+", line):
            lines += [option[0]] if option[1] in RELEASED_OPTIONS else []
            continue
        if first == "response":
            listed = rest.split()
        elif first == "bestmove" and rest != "(none)":
            line = "bestmove " + ("from that list" if rest in listed else ANYTHING)
        line = re.sub(r"^(id \w+|info string error:|info string|response illegal) .+", r"\1 ...",
                      line)
        line = re.sub(r" (depth|nodes|time|nps|pv) \w+", r" \1 ...", line)
        if line != "info string ..." or lines[-1:] != [line]:
            lines.append(line)
    return lines


def json_values(output: str, free_keys: list[str]) -> list[str]:
    """Writes each JSON value on a line. A free key, like `why` or `body.rules`, has any value."""
    def mask(value: Any, path: str) -> Any:
        if any(path.endswith("." + key) for key in free_keys):
            return ANYTHING
        if isinstance(value, dict):
            return {key: mask(member, f"{path}.{key}") for key, member in value.items()}
        return [mask(item, path) for item in value] if isinstance(value, list) else value

    texts = [output] if output.startswith("{\n") else output.splitlines()
    return [json.dumps(mask(json.loads(text), ""), ensure_ascii=False) for text in texts]


def text_tables(output: str, _: list[str]) -> list[str]:
    """Keeps the standings and the cross table, with one blank between words."""
    return [" ".join(line.split()) for line in output.splitlines()
            if re.match(r"Rank  | +\d+  ", line)]


def pgn_games(output: str, fields: list[str]) -> list[str]:
    """Writes a line for each game, with the given tags and, if it is named, `moves`."""
    before, *parts = re.split(r"((?:^\[.*\]\n)+)\n", output, flags=re.MULTILINE)
    if before:
        raise ValueError("there is text before the first tag")
    lines = []
    for tags, moves in zip(parts[::2], parts[1::2]):
        game = dict(re.findall(r'^\[(\w+) "(.*)"\]$', tags, re.MULTILINE))
        game["moves"] = " ".join(re.sub(r"\{[^}]*\}", "{...}", moves).split())
        lines.append("; ".join(game.get(name, "-") for name in fields))
    return lines


def tap(output: str, _: list[str]) -> list[str]:
    """Checks may be added and renamed, so this keeps the form and the verdict."""
    results = re.findall(r"^(ok|not ok) \d+ - (.*)", output, re.MULTILINE)
    failed = any(word == "not ok" and "# TODO" not in name for word, name in results)
    planned = bool(results) and f"1..{len(results)}" in output.splitlines()
    return output.splitlines()[:1] + [f"a result for each planned check: {planned}",
                                      f"a required check failed: {failed}"]


FILTERS: dict[str, Callable[[str, list[str]], list[str]]] = {
    "bytes": exact_lines,
    "csv": exact_lines,
    "games": pgn_games,
    "json": json_values,
    "protocol": protocol,
    "status": lambda output, _: [],
    "tables": text_tables,
    "tap": tap,
}


def promised_part(comparison: list[str], output: str) -> list[str]:
    try:
        return FILTERS[comparison[0]](output, comparison[1:])
    except ValueError as error:
        return [f"(unreadable: {error})"]


def json_extends(old: Any, new: Any) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and json_extends(old[key], new[key]) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(json_extends, old, new))
    if isinstance(old, float) and type(new) in (int, float):
        # The last digits depend on the processor and the maths library.
        return math.isclose(old, new, rel_tol=1e-6, abs_tol=1e-9)
    return type(old) is type(new) and bool(old == new)


def line_matches(kind: str, old: str, new: str) -> bool:
    if old == new:
        return True
    if kind == "json":
        return new.startswith("{") and json_extends(json.loads(old), json.loads(new))
    if kind == "csv":
        old_cells, new_cells = next(csv.reader([old])), next(csv.reader([new]))
        return new_cells[:len(old_cells)] == old_cells
    if kind == "protocol":
        return old == re.sub(r"score mate (-?)[1-9]\d*", r"score cp \g<1>20000", new)
    return kind == "tables" and new.startswith(old + " ")


def matches(comparison: list[str], recorded: list[str], actual: list[str]) -> bool:
    return len(recorded) == len(actual) and all(
        line_matches(comparison[0], old, new) for old, new in zip(recorded, actual))
