"""Reads kernels/api, and refuses a description that would give wrong code."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .model import RANGES, TYPES, WIDTHS, Api, Balls, Enum, Field, Kernel

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

Table = dict[str, Any]
NOT_KERNELS = ("enums", "balls")


class DescriptionError(Exception):
    pass


@contextmanager
def blaming(place: object) -> Iterator[None]:
    """An unknown or missing key is the TypeError of a dataclass."""
    try:
        yield
    except (DescriptionError, TypeError, tomllib.TOMLDecodeError) as error:
        raise DescriptionError(f"{place}: {error}") from None


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise DescriptionError(complaint)


def read(path: Path) -> Table:
    with blaming(path.name):
        return tomllib.loads(path.read_text(encoding="utf-8"))


def one_line(table: Table) -> Table:
    return {key: " ".join(v.split()) if isinstance(v, str) else v for key, v in table.items()}


def expand(entries: list[Table], groups: dict[str, Table]) -> Iterator[Table]:
    """Replaces each `use` by its group's fields, with the entry's changes to them."""
    for entry in entries:
        if "use" not in entry:
            yield entry
            continue
        require(entry["use"] in groups, f"there is no groups/{entry['use']}.toml")
        group = dict(groups[entry["use"]])
        fields = list(expand(group.pop("fields"), groups))
        names = [each["name"] for each in fields]
        for_all = {key: entry[key] for key in entry if key != "use" and key not in names}
        yield from ({**group, **each, **for_all, **entry.get(each["name"], {})} for each in fields)


def make_field(table: Table, enums: dict[str, Enum]) -> Field:
    table = one_line(table)
    with blaming(table.get("name")):
        if "enum" in table:
            require(table["enum"] in enums, f"enums.toml has no {table['enum']}")
            enum = table["enum"] = enums[table["enum"]]
            if table.get("shape") == "choice":
                table["default"] = next(iter(enum.values))
            else:
                table["type"] = enum.type
        field = Field(**table)
        for key, known in (("shape", WIDTHS), ("type", TYPES), ("range", RANGES)):
            require(getattr(field, key) in known, f"`{key}` must be one of {', '.join(known)}")
        require(field.meaning.isascii(), "`meaning` goes into headers, so it must be ASCII")
        require(field.width < 2 or field.default_number == 0, "its default can only be 0")
        require(not field.opt_in or field.group, "`opt_in` needs a `group`")
        return field


def check(kernel: Kernel) -> None:
    require(kernel.kind in ("rows", "set", "query"), "`kind` must be rows, set or query")
    for side, fields in kernel.structs:
        require(len({each.name for each in fields}) == len(fields), f"two {side} share a name")
    names = [each.name for each in kernel.inputs]
    for rule in kernel.rules:
        for name in filter(None, (rule.field, rule.other)):
            require(name in names, f"a rule names {name}, which is no input")
    for before, each in zip(["", *names], kernel.inputs, strict=False):
        require(
            each.default_field in ("", before),
            f"{each.name}: only the input just before it can be its default",
        )


def load(folder: Path) -> Api:
    with blaming("enums.toml"):
        enums = {name: Enum(name, **table) for name, table in read(folder / "enums.toml").items()}
    groups = {path.stem: read(path) for path in sorted(folder.glob("groups/*.toml"))}

    def fields(entries: list[Table]) -> list[Field]:
        return [make_field(table, enums) for table in expand(entries, groups)]

    kernels = []
    for path in sorted(folder.glob("*.toml")):
        if path.stem in NOT_KERNELS:
            continue
        table = one_line(read(path))
        with blaming(path.name):
            for side in ("inputs", "outputs"):
                table[side] = fields(table.get(side, []))
            kernels.append(Kernel(path.stem, **table))
            check(kernels[-1])
    kernels.sort(key=lambda kernel: kernel.order)
    [target_set] = [kernel for kernel in kernels if kernel.kind == "set"]
    kernels.remove(target_set)
    group_fields = {name: fields([{"use": name}]) for name in groups}
    balls = Balls(**read(folder / "balls.toml"))
    return Api(list(enums.values()), balls, group_fields, target_set, kernels)
