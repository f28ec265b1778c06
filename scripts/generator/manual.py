"""The manual's field tables, which stand between markers in hand-written pages."""

import re
from itertools import groupby

from .load import require
from .model import Api, Field

_MARKED = re.compile(r"(<!-- generated: (\w+) (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def _meaning(field: Field) -> str:
    parts = [
        field.width == 0 and "Per call.",
        field.type != "real" and not field.enum and f"`{field.type}`.",
        field.text,
        field.more,
    ]
    if field.enum and not field.required:
        words = [f"`{word}`" for word in field.enum.values]
        parts.insert(3, f"One of {', '.join(words)}.")
    return " ".join(part for part in parts if part).replace("|", r"\|")


def _default(field: Field) -> str:
    if field.required:
        return "required"
    return f"`{field.default_text}`" if field.enum or field.default_field else field.default_text


def _inputs(fields: list[Field], page_name: str) -> list[str]:
    rows = ["| Input | Default | Meaning |", "|---|---|---|"]
    for page, run in groupby(fields, lambda field: field.page):
        if page in ("", page_name):
            rows += [f"| `{each.name}` | {_default(each)} | {_meaning(each)} |" for each in run]
        else:
            names = ", ".join(f"`{each.name}`" for each in run)
            rows.append(f"| {names} | | See [{page.removesuffix('.md').title()}]({page}). |")
    return rows


def _outputs(fields: list[Field]) -> list[str]:
    rows = [f"| `{each.name}` | {_meaning(each)} |" for each in fields]
    return ["| Output | Meaning |", "|---|---|", *rows]


def fill_tables(text: str, page_name: str, api: Api) -> str:
    tables = {(name, "inputs"): fields for name, fields in api.groups.items()}
    tables |= {(each.name, side): fields for each in api.described for side, fields in each.structs}

    def fill(match: re.Match[str]) -> str:
        start, name, side, end = match.groups()
        require((name, side) in tables, f"{page_name}: there is no table of {name} {side}")
        fields = tables[name, side]
        rows = _inputs(fields, page_name) if side == "inputs" else _outputs(fields)
        return start + "\n" + "\n".join(rows) + "\n\n" + end

    return _MARKED.sub(fill, text)
