"""From what the user typed, such as `survey` or `lin:ic=zhou`, to methods with all their settings."""

from collections.abc import Iterable, Mapping
from itertools import product

from wsdb.errors import WsdbError, check_choice, unknown
from wsdb.measures import GROUPS, IC_MODELS, MEASURES, Measure
from wsdb.store.methods import Method

DEFAULT_TAXONOMY = "wordnet"
CHOICES = {"senses": ("best", "first", "mean", "weighted"), "pos": ("tagged", "n", "v", "any")}


def resolve(names: Iterable[str], stored: Mapping[str, Method]) -> list[Method]:
    """The methods that these names stand for, each once."""
    return list({method.name: method for name in names for method in _resolve_one(name, stored)}.values())


def shown_names(names: Iterable[str], stored: Mapping[str, Method]) -> list[str]:
    """The stored methods that these names stand for. Of a group, those that are stored."""
    shown = []
    for name in names:
        found = [method.name for method in _resolve_one(name, stored) if method.name in stored]
        if not found:
            raise WsdbError(f"'{name}' has no scores in this warehouse. `wsdb score` computes them.")
        shown += found
    return list(dict.fromkeys(shown))


def with_members(methods: Iterable[Method], stored: Mapping[str, Method]) -> list[Method]:
    """The methods and all that they are made from, members first."""
    ordered: dict[str, Method] = {}
    for method in methods:
        ordered |= {member.name: member for member in with_members(resolve(method.members, stored), stored)}
        ordered[method.name] = method
    return list(ordered.values())


def _resolve_one(name: str, stored: Mapping[str, Method]) -> list[Method]:
    if name in stored and stored[name].kind != "measure":
        return [stored[name]]
    base, _, text = name.partition(":")
    base = base.strip().lower()
    if base not in MEASURES and base not in GROUPS:
        raise unknown("method", name.partition(":")[0], [*stored, *MEASURES, *GROUPS], "See `wsdb list measures`.")
    given = _parse_settings(name, text)
    measures = [MEASURES[member] for member in GROUPS.get(base, [base])]
    # In a group, a setting goes to the members that have it.
    applicable = {setting for measure in measures for setting in _defaults(measure)}
    for setting in given.keys() - applicable:
        raise WsdbError(
            f"The setting '{setting}' does not apply to '{base}', which takes: {', '.join(sorted(applicable))}."
        )
    choices = {setting: _values(setting, value) for setting, value in given.items()}
    return [
        _measure_method(measure, dict(zip(choices, values, strict=True)))
        for measure in measures
        for values in product(*choices.values())
    ]


def _parse_settings(name: str, text: str) -> dict[str, str]:
    settings = {}
    for item in filter(str.strip, text.split(",")):
        setting, _, value = (part.strip() for part in item.partition("="))
        if not value or setting.lower() in settings:
            raise WsdbError(f"Cannot read the settings of '{name}'. Give each once, as in lin:ic=zhou,pos=n.")
        settings[setting.lower()] = value
    return settings


def _values(setting: str, value: str) -> list[str]:
    if setting == "taxonomy":
        return [value]
    allowed = list(IC_MODELS if setting == "ic" else CHOICES[setting])
    if value == "*":
        return allowed
    if setting == "ic" and value.lower() not in allowed:
        raise unknown("IC model", value, allowed, "See `wsdb list ic`.")
    return [check_choice(f"value of {setting}", value, allowed)]


def _defaults(measure: Measure) -> dict[str, str]:
    """The settings that a measure takes, in the order in which names show them."""
    ic = {"ic": measure.ic} if measure.ic and not measure.fixed_ic else {}
    return ic | {setting: values[0] for setting, values in CHOICES.items()} | {"taxonomy": DEFAULT_TAXONOMY}


def _measure_method(measure: Measure, given: Mapping[str, str]) -> Method:
    defaults = _defaults(measure)
    settings = {setting: given.get(setting, default) for setting, default in defaults.items()}
    shown = ",".join(f"{setting}={value}" for setting, value in settings.items() if value != defaults[setting])
    return Method(
        name=f"{measure.name}:{shown}" if shown else measure.name,
        kind="measure",
        method_class="taxonomy",
        description=measure.description,
        settings={"measure": measure.name} | ({"ic": measure.ic} if measure.ic else {}) | settings,
        is_symmetric=measure.symmetric,
        citation=measure.cite,
    )
