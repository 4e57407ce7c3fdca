import pytest
from packaging.requirements import Requirement

from tests.support.server import ROOT


def required(name, system, machine):
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    listed = [Requirement(line) for line in lines if line.startswith(name)]
    there = {"sys_platform": system, "platform_machine": machine}
    return [each.specifier for each in listed if each.marker.evaluate(there)]


@pytest.mark.parametrize(
    ("system", "machine", "version"),
    [("darwin", "x86_64", "0.62.1"), ("darwin", "arm64", "0.68.0"), ("linux", "x86_64", "0.68.0")],
)
def test_each_machine_gets_one_numba_that_has_a_wheel_for_it(system, machine, version):
    [chosen] = required("numba", system, machine)
    assert version in chosen


@pytest.mark.parametrize(
    ("name", "last_with_a_wheel", "first_without"),
    [("argon2-cffi-bindings", "25.1.0", "26.1.0"), ("cryptography", "48.0.1", "49.0.0")],
)
def test_only_an_intel_mac_is_held_back(name, last_with_a_wheel, first_without):
    [held] = required(name, "darwin", "x86_64")
    assert (last_with_a_wheel in held, first_without in held) == (True, False)
    for elsewhere in (("darwin", "arm64"), ("linux", "x86_64")):
        assert all(first_without in each for each in required(name, *elsewhere))
