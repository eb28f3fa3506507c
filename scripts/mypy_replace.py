"""A mypy plugin that checks the names and values given to msgspec's `replace`.

Its own signature takes any keyword, so a misspelt field would otherwise pass.
"""

from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.meet import meet_types
from mypy.nodes import ARG_NAMED_OPT, ARG_POS
from mypy.plugin import Plugin
from mypy.types import Instance, TypeVarType, UnionType, get_proper_type


def _fields(kind):
    """The fields that every struct of this type has. None if it is not known to be one."""
    kind = get_proper_type(kind)
    if isinstance(kind, TypeVarType):
        return _fields(kind.upper_bound)
    if isinstance(kind, UnionType):
        common, *others = map(_fields, kind.relevant_items())
        for other in others:
            if common is None or other is None:
                return None
            common = {n: meet_types(one, other[n]) for n, one in common.items() if n in other}
        return common
    if isinstance(kind, Instance):
        made = kind.type.get_method("__init__")
        made_as = expand_type_by_instance(made.type, map_instance_to_supertype(kind, made.info))
        return dict(zip(made_as.arg_names[1:], made_as.arg_types[1:], strict=True))
    return None


def _signature(context):
    [target] = context.args[0]
    kind = context.api.get_expression_type(target)
    if (fields := _fields(kind)) is None:
        return context.default_signature
    return context.default_signature.copy_modified(
        arg_names=[None, *fields],
        arg_kinds=[ARG_POS, *[ARG_NAMED_OPT] * len(fields)],
        arg_types=[kind, *fields.values()],
        ret_type=kind,
        variables=(),
    )


class Replace(Plugin):
    def get_function_signature_hook(self, fullname):
        return _signature if fullname == "msgspec.structs.replace" else None


def plugin(version):
    return Replace
