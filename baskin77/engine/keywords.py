"""Lets several functions share a list of keywords that is written once."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


def with_keywords_of(*sources: Any) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """A function's `**keywords` are those of `sources`: `help` lists them, and no others pass."""

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        shared = [
            keyword.replace(kind=keyword.KEYWORD_ONLY)
            for source in sources
            for keyword in inspect.signature(source).parameters.values()
            if keyword.default is not keyword.empty
        ]
        signature = signature.replace(parameters=own + shared)

        @functools.wraps(function)
        def checked(*arguments: Any, **keywords: Any) -> Result:
            signature.bind(*arguments, **keywords)
            return function(*arguments, **keywords)

        checked.__signature__ = signature  # type: ignore[attr-defined]
        return checked

    return decorate
