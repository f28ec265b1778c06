"""The API as kernels/api/README.md defines it. Each attribute is a key of a description."""

from dataclasses import dataclass, field
from math import inf, pi

WIDTHS = {"column": 1, "vector": 3, "quaternion": 4, "choice": 0, "number": 0}
TYPES = {"real": "real", "int32": "i32", "uint32": "u32", "uint8": "u8"}
RANGES = {
    "finite": "",
    "not_nan": "",
    "non_negative": "0 or more.",
    "non_negative_or_infinite": "0 or more.",
    "positive": "Above 0.",
    "positive_or_infinite": "Above 0.",
    "fraction": "0 to 1.",
    "half_turn": "0 to pi.",
    "elevation": "-pi/2 to pi/2.",
    "non_zero": "Of any length but 0.",
}
NAMED_NUMBERS = {"all bits": 2**32 - 1, "pi": pi, "pi/2": pi / 2, "-pi/2": -pi / 2}


def pascal_case(name: str) -> str:
    return name.title().replace("_", "")


def number_text(number: float) -> str:
    if 0 < abs(number) <= 0.01:
        return f"{number:.12e}".replace(".000000000000", "").replace("e-0", "e-")
    return {inf: "infinity", -inf: "-infinity"}.get(number, f"{number:.12g}")


@dataclass(frozen=True)
class Enum:
    name: str
    summary: str
    type: str
    values: dict[str, str]
    c_prefix: str = ""
    c_names: dict[str, str] = field(default_factory=dict)
    csharp_name: str = ""
    in_python: bool = True

    @property
    def prefix(self) -> str:
        return self.c_prefix or f"VOLLEY_{self.name.upper()}_"

    def c_name(self, value: str) -> str:
        return self.c_names.get(value, self.prefix + value.upper())


@dataclass(frozen=True)
class Field:
    name: str
    meaning: str
    more: str = ""
    shape: str = "column"
    type: str = "real"
    enum: Enum | None = None
    default: float | str | None = None
    range: str = "finite"
    limits: list[float] | None = None
    limits_f32: list[float] | None = None
    role: str = "plain"
    axial: bool = False
    angle: bool = False
    needs: str = ""
    step_of: str = ""
    group: str = ""
    opt_in: bool = False
    only_for: str = ""
    page: str = ""

    @property
    def width(self) -> int:
        return WIDTHS[self.shape]

    @property
    def required(self) -> bool:
        return self.default is None

    @property
    def default_field(self) -> str:
        """The input that stands in for this one, if any."""
        is_word = self.enum or self.default == "none" or self.default in NAMED_NUMBERS
        return self.default if isinstance(self.default, str) and not is_word else ""

    @property
    def default_number(self) -> float:
        if not isinstance(self.default, str):
            return self.default or 0
        if self.enum:
            return list(self.enum.values).index(self.default)
        return NAMED_NUMBERS.get(self.default, 0)

    @property
    def default_text(self) -> str:
        return self.default if isinstance(self.default, str) else number_text(self.default_number)

    @property
    def range_text(self) -> str:
        if not self.limits:
            return RANGES[self.range]
        text = "From {} to {}".format(*map(number_text, self.limits))
        if self.limits_f32:
            text += ", and in float from {} to {}".format(*map(number_text, self.limits_f32))
        return text + "."

    @property
    def text(self) -> str:
        """The meaning, and what a caller must keep to."""
        needs = self.needs and f"Needs `{self.needs}`."
        return " ".join(filter(None, [self.meaning, self.range_text, needs]))


@dataclass(frozen=True)
class Rule:
    """A schema::Rule: `check` holds for the input `field`, given the input `other`."""

    check: str
    field: str
    other: str = ""


@dataclass(frozen=True)
class Kernel:
    name: str
    order: int
    summary: str
    rows_per_thread: int
    inputs: list[Field]
    outputs: list[Field]
    kind: str = "rows"
    rows: str = "rows"
    details: str = ""
    preconditions: str = ""
    at_most_one_of: list[str] = field(default_factory=list)
    lone_row_is_scalar: bool = True
    long_blocks: bool = False
    extends: str = ""

    @property
    def title(self) -> str:
        return pascal_case(self.name)

    @property
    def structs(self) -> list[tuple[str, list[Field]]]:
        both = [("inputs", self.inputs), ("outputs", self.outputs)]
        return [(side, fields) for side, fields in both if fields]

    @property
    def rules(self) -> list[Rule]:
        rules = [Rule("known_choice", each.name) for each in self.inputs if each.shape == "choice"]
        for each in self.inputs:
            if each.step_of:
                rules.append(Rule("time_step", each.name, each.step_of))
            if each.limits:
                rules.append(Rule("within_limits", each.name))
            if each.needs:
                rules.append(Rule("needs", each.name, each.needs))
        for count, name in enumerate(self.at_most_one_of):
            rules += [Rule("excludes", name, other) for other in self.at_most_one_of[:count]]
        return rules

    def position(self, name: str) -> int:
        return [each.name for each in self.inputs].index(name)

    def minds_omission(self, each: Field) -> bool:
        """Whether leaving an input out differs from passing its default."""
        in_rule = any(
            each.name in (rule.field, rule.other)
            for rule in self.rules
            if rule.check in ("needs", "excludes")
        )
        return in_rule or each.default == "none" or bool(each.default_field)

    @property
    def comment(self) -> list[str]:
        """A function's paragraphs: what it is for, then its preconditions."""
        needed = ", ".join(f"`{each.name}`" for each in self.inputs if each.required)
        goals = ", ".join(f"`{name}`" for name in self.at_most_one_of)
        conditions = [
            self.kind == "query" and "The set was built in this call's precision.",
            needed and f"Requires {needed}.",
            goals and f"Takes at most one of {goals}.",
            self.preconditions,
        ]
        return [
            f"{self.summary} {self.details}".strip(),
            " ".join(each for each in conditions if each),
        ]


@dataclass(frozen=True)
class Balls:
    properties: dict[str, str]
    presets: dict[str, list[float]]


@dataclass(frozen=True)
class Api:
    enums: list[Enum]
    balls: Balls
    groups: dict[str, list[Field]]
    target_set: Kernel
    kernels: list[Kernel]

    @property
    def described(self) -> list[Kernel]:
        return [self.target_set, *self.kernels]

    @property
    def group_names(self) -> list[str]:
        """The groups that the command line knows by name."""
        return sorted({each.group for kernel in self.described for each in kernel.inputs} - {""})
