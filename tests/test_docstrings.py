"""Every public name has a docstring, and the examples in them work."""

import doctest
import inspect
from importlib import import_module

import pytest

import blackjack

PUBLIC = {name: getattr(blackjack, name) for name in blackjack.__all__}
MODULES = sorted({thing.__module__ for thing in PUBLIC.values()})


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_and_its_methods_say_what_they_do(name):
    thing = PUBLIC[name]
    assert thing.__doc__
    assert not thing.__doc__.startswith(f"{name}("), "Python made this one up"
    if inspect.isclass(thing):
        for key, member in vars(thing).items():
            if not key.startswith("_") and (inspect.isfunction(member) or type(member) is property):
                assert member.__doc__, key


def test_the_examples():
    results = [doctest.testmod(import_module(module)) for module in MODULES]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
