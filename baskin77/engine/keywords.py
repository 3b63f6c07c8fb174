"""Lets several functions share a list of keywords that is written once."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")
_PLURALS = {"methods": "method", "predictors": "predictor", "costs": "cost"}


def with_keywords_of(*sources: Any) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """A function's `**keywords` are those of `sources`: `help` lists them, and no others pass.

    A keyword that takes several values also answers to its plural.
    """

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
            for plural, singular in _PLURALS.items():
                if plural in keywords and singular not in keywords:
                    keywords[singular] = keywords.pop(plural)
            signature.bind(*arguments, **keywords)
            return function(*arguments, **keywords)

        checked.__signature__ = signature  # type: ignore[attr-defined]
        return checked

    return decorate


def take_for(source: Any, keywords: dict[str, Any]) -> dict[str, Any]:
    """Remove the keywords that belong to `source`, and return them."""
    names = inspect.signature(source).parameters
    return {name: keywords.pop(name) for name in names if name in keywords}
