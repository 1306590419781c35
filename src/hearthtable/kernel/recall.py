"""Marking the parts of a view that are worth keeping from one command to the next."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

Part = Callable[..., Any]
F = TypeVar("F", bound=Part)

# Set while a section is built for a live page. It is given a part and the part's arguments.
recaller: ContextVar[Callable[[Part, tuple[Any, ...]], Any] | None] = ContextVar(
    "recaller", default=None
)


def recalled(part: F) -> F:
    """A live page calls this function again only once something that it read has changed.

    Its callers depend on its result alone, and not on all that it read to get there. It takes a
    sight, then people or ids, and returns view data, which its callers must not alter.
    """

    @wraps(part)
    def call(*args: Any) -> Any:
        recall = recaller.get()
        return recall(part, args) if recall else part(*args)

    return cast(F, call)
