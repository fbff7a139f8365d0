"""The ARM64 check keeps its scripts in strings, where neither mypy nor a rename looks."""

import ast
from pkgutil import resolve_name

import pytest

from tools import arm64_check


@pytest.mark.parametrize("script", ["_INSTALL", "_LOAD_DRIVERS", "_NAME_LGPIO"])
def test_a_script_uses_only_names_that_the_package_has(script):
    nodes = list(ast.walk(ast.parse(getattr(arm64_check, script))))
    imported = {
        alias.name: resolve_name(f"{node.module}.{alias.name}")
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module.startswith("sobory_pi")
        for alias in node.names
    }
    used = [
        (node.value.id, node.attr)
        for node in nodes
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imported
    ]
    assert used
    assert [(owner, name) for owner, name in used if not hasattr(imported[owner], name)] == []
