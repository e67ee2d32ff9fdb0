"""Arrow fields from a row type: a TypedDict whose fields are `Annotated` with a description."""

from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints, is_typeddict

import pyarrow as pa

Int64 = Annotated[int, pa.int64()]  # a plain `int` is stored in 32 bits

SCALAR_TYPES = {str: pa.string(), int: pa.int32(), float: pa.float64(), bool: pa.bool_()}


def build_arrow_fields(row_type: type) -> list[pa.Field]:
    """Return a field for each column. Its description is the last item of its `Annotated`."""
    return [
        pa.field(name, _get_arrow_type(hint), metadata={"description": hint.__metadata__[-1]})
        for name, hint in get_type_hints(row_type, include_extras=True).items()
    ]


def _get_arrow_type(hint: Any) -> pa.DataType:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        python_type, override, *_ = arguments
        return override if isinstance(override, pa.DataType) else _get_arrow_type(python_type)
    if origin in (Union, UnionType):  # every Arrow field is nullable
        [value_type] = set(arguments) - {NoneType}
        return _get_arrow_type(value_type)
    if origin is list:
        return pa.list_(_get_arrow_type(arguments[0]))
    if is_typeddict(hint):
        members = get_type_hints(hint, include_extras=True)
        return pa.struct({name: _get_arrow_type(member) for name, member in members.items()})
    return SCALAR_TYPES[hint]
