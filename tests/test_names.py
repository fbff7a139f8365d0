"""The package's classes have names of their own, and its modules and classes say what they are."""

import ast
from collections import defaultdict
from pathlib import Path

import sobory_pi

PACKAGE = Path(sobory_pi.__file__).parent


def is_protocol(definition):
    names = (ast.unparse(base).partition("[")[0] for base in definition.bases)
    return any(name in ("Protocol", "typing.Protocol") for name in names)


def test_no_two_classes_share_a_name_and_every_module_and_class_has_a_docstring():
    places, undocumented = defaultdict(list), []
    for file in sorted(PACKAGE.rglob("*.py")):
        module, place = ast.parse(file.read_bytes()), str(file.relative_to(PACKAGE))
        if not ast.get_docstring(module):
            undocumented.append(place)
        for node in module.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                # A Protocol may take the name of the class that it mirrors.
                places[node.name, is_protocol(node)].append(place)
                if not ast.get_docstring(node):
                    undocumented.append(f"{place}: {node.name}")
    # The library publishes the rules' `Game` under the same name.
    places["Game", False].remove("library.py")
    shared = [f"{name} in {', '.join(files)}" for (name, _), files in places.items() if files[1:]]
    assert not shared + undocumented, "\n".join(
        ["Shared names:", *shared, "No docstring:", *undocumented]
    )
