"""From what the user typed, such as `survey` or `lin:ic=zhou`, to methods with all their settings."""

from collections.abc import Collection, Iterable, Mapping
from itertools import product

from wsdb.errors import WsdbError, check_choice, unknown
from wsdb.measures import ANCSPL, GROUPS, IC_MODELS, MEASURES, Measure, split_ic
from wsdb.store.methods import Method

DEFAULT_TAXONOMY = "wordnet"
PARTS_OF_SPEECH = ("tagged", "n", "v", "any")


def resolve(names: Iterable[str], stored: Mapping[str, Method], counts: Collection[str] = ()) -> list[Method]:
    """The methods that these names stand for, each once. `counts` are the corpus counts that `ic=*` takes in."""
    return list({method.name: method for name in names for method in _resolve_one(name, stored, counts)}.values())


def shown_names(names: Iterable[str], stored: Mapping[str, Method]) -> list[str]:
    """The stored methods that these names stand for. Of a group or a grid, those that are stored."""
    counts = {split_ic(method.settings["ic"])[1] for method in stored.values() if "ic" in method.settings} - {""}
    shown = []
    for name in names:
        found = [method.name for method in _resolve_one(name, stored, counts) if method.name in stored]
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


def _resolve_one(name: str, stored: Mapping[str, Method], counts: Collection[str]) -> list[Method]:
    if name in stored and stored[name].kind != "measure":
        return [stored[name]]
    written, _, text = name.partition(":")
    base = written.strip().lower()
    if base not in GROUPS and base not in MEASURES and base not in GROUPS["taxonomy"]:
        if written in stored:
            raise WsdbError(f"'{written}' takes no settings; only built-in measures do.")
        raise unknown("method", written, [*stored, *MEASURES, *GROUPS], "See `wsdb list measures`.")
    given = _parse_settings(name, text)
    members = [(MEASURES[each.removesuffix(ANCSPL)], each.endswith(ANCSPL)) for each in GROUPS.get(base, [base])]
    # In a group, a setting goes to the members that have it.
    applicable = {setting for measure, _ in members for setting in choices_of(measure)}
    for setting in given.keys() - applicable:
        raise WsdbError(
            f"The setting '{setting}' does not apply to '{base}', which takes: {', '.join(sorted(applicable))}."
        )
    methods = []
    for measure, is_ancspl in members:
        own = {setting: value for setting, value in given.items() if setting in choices_of(measure)}
        own = ({"path": "ancspl"} if is_ancspl else {}) | own
        if base in GROUPS and "senses" in own and own["senses"].lower() not in (*measure.senses, "*"):
            # Measures of sets have other ways with senses, and keep their own.
            check_choice("value of senses", own.pop("senses"), MEASURES["lin"].senses)
        values = [_values(measure, setting, value, counts) for setting, value in own.items()]
        methods += [_measure_method(measure, dict(zip(own, each, strict=True))) for each in product(*values)]
    return methods


def _parse_settings(name: str, text: str) -> dict[str, str]:
    settings = {}
    for item in filter(str.strip, text.split(",")):
        setting, _, value = (part.strip() for part in item.partition("="))
        if not value or setting.lower() in settings:
            raise WsdbError(f"Cannot read the settings of '{name}'. Give each once, as in lin:ic=zhou,pos=n.")
        settings[setting.lower()] = value
    return settings


def choices_of(measure: Measure) -> dict[str, tuple[str, ...]]:
    """The settings that a measure takes, in the order in which names show them. The first value is the default."""
    choices = {
        "ic": (measure.ic,) if measure.ic and not measure.fixed_ic else (),
        **measure.options,
        "path": ("exact", "ancspl") if measure.has_path else (),
        "senses": measure.senses if len(measure.senses) > 1 else (),
        "pos": PARTS_OF_SPEECH if "taxonomy" in measure.sources else (),
        **{setting: (default,) for setting, default in measure.sources.items()},
    }
    return {setting: values for setting, values in choices.items() if values}


def _values(measure: Measure, setting: str, value: str, counts: Collection[str]) -> list[str]:
    if setting in measure.sources:
        return [value]
    if setting == "ic":
        return _ic_names(measure, value.lower(), counts)
    allowed = choices_of(measure)[setting]
    return list(allowed) if value == "*" else [check_choice(f"value of {setting}", value, allowed)]


def _ic_names(measure: Measure, value: str, counts: Collection[str]) -> list[str]:
    """Corpus counts go by their name alone for Resnik's model, and as model@name for the others."""
    on_counts = [name for name, model in IC_MODELS.items() if model.needs == "counts"]
    if value == "*":
        corpus = [f"{model}@{name}".removeprefix("resnik_corpus@") for name in sorted(counts) for model in on_counts]
        intrinsic = [name for name in IC_MODELS if name not in on_counts]
        return (sorted(counts) or [str(measure.ic)]) if measure.space == "nltk" else intrinsic + corpus
    model, corpus_name = split_ic(value)
    if measure.space == "nltk" and (model != "resnik_corpus" or not corpus_name):
        raise WsdbError(f"'{measure.name}' takes only corpus counts by their name, as in {measure.name}:ic=brown.")
    if model not in IC_MODELS or bool(corpus_name) != (model in on_counts):
        raise WsdbError(f"'{value}' is no IC model. One on corpus counts is written as in cond_prob_corpus@brown.")
    return [value.removeprefix("resnik_corpus@")]


def _measure_method(measure: Measure, given: Mapping[str, str]) -> Method:
    defaults = {setting: values[0] for setting, values in choices_of(measure).items()}
    settings = defaults | dict(given)
    changed = {setting: value for setting, value in settings.items() if value != defaults[setting]}
    name = measure.name + ANCSPL * bool(changed.pop("path", None))
    fixed = {"measure": measure.name, "senses": measure.senses[0]} | ({"ic": measure.ic} if measure.ic else {})
    return Method(
        name=":".join(filter(None, [name, ",".join(f"{setting}={value}" for setting, value in changed.items())])),
        kind="measure",
        method_class=measure.method_class,
        description=measure.description + " The path is AncSPL's." * (settings.get("path") == "ancspl"),
        settings=fixed | settings,
        is_symmetric=measure.symmetric and measure.symmetric_under.items() <= settings.items(),
        citation=measure.cite,
    )
