"""A frozen dataclass that does not import `dataclasses` until someone else has.

That import would take a sixth of the time to the first screen. You can read `Frozen` as
`@dataclass(frozen=True, kw_only=True)`, and skip this file.
"""

from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:

    def dataclass_transform(**meaning):
        return lambda kind: kind


class _FromDataclass:
    """Stands for what `replace`, `asdict` and `fields` look up. By then their module is loaded."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, kind: Any) -> Any:
        from dataclasses import make_dataclass

        fields = [(name, type(default), default) for name, default in kind.DEFAULTS.items()]
        twin = make_dataclass(kind.__name__, fields, frozen=True, kw_only=True)
        setattr(kind, self._name, getattr(twin, self._name))
        return getattr(kind, self._name)


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Frozen:
    DEFAULTS: ClassVar[dict[str, Any]] = {}  # Every field has one.
    _values_of: ClassVar[Any]

    def __init_subclass__(cls) -> None:
        cls.DEFAULTS = cls.DEFAULTS | {name: getattr(cls, name) for name in cls.__annotations__}
        cls._values_of = attrgetter(*cls.DEFAULTS)
        for name in ("__dataclass_fields__", "__dataclass_params__"):
            setattr(cls, name, _FromDataclass(name))

    def __init__(self, **given: Any) -> None:
        for name, value in (self.DEFAULTS | given).items():
            if name not in self.DEFAULTS:
                raise TypeError(f"{type(self).__name__} has no field called {name!r}")
            object.__setattr__(self, name, value)
        self.__post_init__()

    def __post_init__(self) -> None:
        """Check the fields."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._values_of(self) == self._values_of(other)

    def __hash__(self) -> int:
        return hash(self._values_of(self))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.DEFAULTS)
        return f"{type(self).__name__}({fields})"
