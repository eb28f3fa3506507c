"""Everything about the stored format that a reader depends on, as plain data."""

import msgspec
from msgspec import inspect

from sixes.games import GAMES, TITLES
from sixes.store.schema import CHANGES
from sixes.table.entries import codec_of


def stored_shape():
    shape = {"tables": [" ".join(sql.split()) for step in CHANGES.values() for sql in step]}
    for key in TITLES:
        shape[key] = records = {}
        for kind in codec_of(GAMES[key].system).stored_types():
            _written(inspect.type_info(kind), records)
    return {key: dict(sorted(v.items())) if key in TITLES else v for key, v in shape.items()}


def _written(kind, records):
    """A type in words. Each record in it is added to `records`."""
    match kind:
        case inspect.StructType() | inspect.NamedTupleType():
            return _record(kind, records)
        case inspect.UnionType(types=types):
            return " | ".join(sorted(_written(one, records) for one in types))
        case inspect.TupleType(item_types=items):
            return f"[{', '.join(_written(item, records) for item in items)}]"
        case inspect.VarTupleType(item_type=item):
            return f"[{_written(item, records)}, ...]"
        case inspect.DictType(key_type=key, value_type=value):
            return f"{{{_written(key, records)}: {_written(value, records)}}}"
        case inspect.LiteralType(values=values):
            return " | ".join(map(repr, sorted(values)))
    return type(kind).__name__.removesuffix("Type").lower()


def _record(kind, records):
    """Known by its tag, or else by its fields, so that renaming a class changes nothing."""
    fields = [f"{f.encode_name}: {_written(f.type, records)}{_default(f)}" for f in kind.fields]
    if isinstance(kind, inspect.NamedTupleType):
        return f"[{', '.join(fields)}]"
    name = kind.tag or "+".join(sorted(field.encode_name for field in kind.fields)[:3])
    records[name] = sorted(fields)
    return f"<{name}>"


def _default(field):
    if field.required:
        return ""
    value = field.default if field.default is not msgspec.NODEFAULT else field.default_factory()
    return f" = {msgspec.json.encode(value).decode()}"
