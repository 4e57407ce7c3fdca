"""The Python names that programs may use, and the changes to them that would break a caller.

A name is written "module:name" or "module:Class.member". It maps to its signature, less the
types, or to VALUE if it is read and not called.
"""

import ast
import dis
import inspect
from enum import EnumType
from importlib import import_module

PACKAGES = ("solitaire", "ledger", "search")
VALUE = "value"


def _is_ours(module):
    return module.partition(".")[0] in (*PACKAGES, "app", "settings", "routes", "services")


def members(thing):
    """A class's public methods and fields, with those that it inherits from classes of ours."""
    if not inspect.isclass(thing):
        return {}
    found = {}
    for owner in reversed(thing.__mro__):
        if owner is thing or _is_ours(owner.__module__):
            fields = [*inspect.get_annotations(owner), *_set_by_constructor(owner)]
            found |= dict.fromkeys(fields, VALUE)
            found |= {key: signature(getattr(owner, key, None)) for key in vars(owner)}
    return {key: found[key] for key in sorted(found) if not key.startswith("_")}


def _set_by_constructor(owner):
    constructor = vars(owner).get("__init__")
    steps = dis.get_instructions(constructor) if inspect.isfunction(constructor) else []
    return [step.argval for step in steps if step.opname == "STORE_ATTR"]


def signature(thing):
    # The standard library's own signatures differ between versions of Python.
    if isinstance(thing, EnumType) or getattr(thing, "_is_protocol", False):
        return VALUE
    if inspect.isclass(thing):
        if not any(map(inspect.isfunction, (thing.__init__, thing.__new__))):
            return "(*args)"
    elif not inspect.isroutine(inspect.unwrap(thing)) or not callable(thing):
        return VALUE
    parameters = inspect.signature(thing).parameters.values()
    bare = [each.replace(annotation=each.empty, default=_literal(each)) for each in parameters]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def _literal(parameter):
    """Its default, or ... for one that cannot be written down."""
    default = parameter.default
    is_plain = type(default) in (int, float, str, bool, type(None))
    return default if is_plain or default is parameter.empty else ...


def breaks(then):
    for name, old in then.items():
        new = _look_up(name)
        faults = ["is gone"] if new is None else changes(old, new)
        yield from (f"{name} {fault}" for fault in faults)


def _look_up(name):
    """Wherever it is defined now, so a name may move if its old module still imports it."""
    module, _, path = name.partition(":")
    attribute, _, member = path.partition(".")
    try:
        thing = getattr(import_module(module), attribute)
    except (ImportError, AttributeError):
        return None
    return members(thing).get(member) if member else signature(thing)


def changes(old, new):
    if VALUE in (old, new):
        if old != new:
            yield "must now be called" if old == VALUE else "can no longer be called"
        return
    old, new = _parsed(old), _parsed(new)
    yield from _lost_ways_to_call(old, new)
    old_defaults = _defaults(old)
    for name, default in _defaults(new).items():
        if default is None and old_defaults.get(name, "absent") is not None:
            yield f"newly requires {name}"
        elif old_defaults.get(name) not in (None, default):
            yield f"has another default for {name}"


def _parsed(text):
    return ast.parse(f"def f{text}: pass").body[0].args


def _lost_ways_to_call(old, new):
    places = [each.arg for each in new.posonlyargs + new.args]
    keywords = [each.arg for each in new.args + new.kwonlyargs]
    for place, each in enumerate(old.posonlyargs + old.args):
        if places[place : place + 1] != [each.arg]:
            yield f"no longer takes {each.arg} in place {place + 1}"
        elif each in old.args and each.arg not in keywords:
            yield f"no longer takes {each.arg} by name"
    for each in old.kwonlyargs:
        if each.arg not in keywords:
            yield f"no longer takes {each.arg} by name"
    if (old.vararg and not new.vararg) or (old.kwarg and not new.kwarg):
        yield "no longer takes further arguments"


def _defaults(arguments):
    """Each parameter's default as text, or None if it has none."""
    in_order = arguments.posonlyargs + arguments.args
    missing = [None] * (len(in_order) - len(arguments.defaults))
    values = missing + arguments.defaults + arguments.kw_defaults
    pairs = zip(in_order + arguments.kwonlyargs, values, strict=True)
    return {each.arg: value and ast.unparse(value) for each, value in pairs}
