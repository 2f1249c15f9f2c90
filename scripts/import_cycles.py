#!/usr/bin/env python3
"""Fails if files of a crate import one another, however indirectly.

    scripts/import_cycles.py worker-core worker-pg

An import counts against the file that defines the item, past any re-export. Tests and comments do not count.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Name = tuple[str, ...]

NOT_CODE = re.compile(r'//[^\n]*|(?<=pub)\(in [\w:]+\)|\'\\?"\'|r#".*?"#|"(?:\\.|[^"\\])*"|^#\[cfg\(test\)\]\nmod \w+ \{.*', re.S | re.M)
USE = re.compile(r"\b(pub(?:\([^)]*\))? )?use ([\w:{][^;]*);")
INLINE = re.compile(r"(?<![\w:])(\w+(?:::\w+)+)")


def leaves(tree: str) -> Iterator[tuple[Name, str]]:
    """Each path in a `use`, with the name that it gets."""
    prefixes: list[Name] = [()]
    for path, alias, mark in re.findall(r"([\w:*]*)(?: as (\w+))?\s*([{},]|$)", tree):
        name = prefixes[-1] + tuple(filter(None, path.split("::")))
        if mark == "{":
            prefixes.append(name)
            continue
        if path:
            name = name[:-1] if name[-1] == "self" else name
            yield name, alias or name[-1]
        if mark == "}":
            prefixes.pop()


class Crate:
    def __init__(self, source: Path) -> None:
        self.files: dict[Name, Path] = {}
        for file in sorted(source.rglob("*.rs")):
            name = file.relative_to(source).with_suffix("").parts
            if "tests" not in name and name[0] != "bin":
                self.files[name[:-1] if name[-1] in ("mod", "lib") else name] = file
        self.code = {name: NOT_CODE.sub("", file.read_text()) for name, file in self.files.items()}
        self.uses = {
            name: [(path, alias, bool(public)) for public, tree in USE.findall(code) for path, alias in leaves(tree)]
            for name, code in self.code.items()
        }

    def defines(self, module: Name, item: str) -> bool:
        return bool(re.search(rf"\b(struct|enum|trait|type|fn|const|static|macro_rules!) {item}\b", self.code[module]))

    def home(self, module: Name, path: Name) -> Name | None:
        """The file that defines what `path` names in `module`, if it is in this crate."""
        if not path or path[0] == "*":
            return module
        first, rest = path[0], path[1:]
        start = {"crate": (), "self": module, "super": module[:-1]}.get(first, (*module, first))
        if start in self.files:
            return self.home(start, rest)
        if self.defines(module, first):
            return module
        for used, alias, _ in self.uses[module]:
            if alias == first and used[0] != first:
                return self.home(module, used + rest)
        globs = (self.home(module, used) for used, alias, _ in self.uses[module] if alias == "*" and used[0] != first)
        return next((glob for glob in globs if glob is not None and self.defines(glob, first)), None)

    def imports(self, module: Name) -> set[Name]:
        body = USE.sub("", self.code[module])
        paths = [tuple(path.split("::")) for path in INLINE.findall(body)]
        paths += [path for path, alias, public in self.uses[module] if not public or re.search(rf"\b{re.escape(alias)}\b", body)]
        homes = (self.home(module, path) for path in paths)
        return {home for home in homes if home is not None and home != module}


def cycles(crate: Crate) -> Iterator[str]:
    graph = {module: crate.imports(module) for module in crate.files}
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            cycle: list[Name] = error.args[1][::-1]
            yield " -> ".join(str(crate.files[module]) for module in cycle)
            graph[cycle[0]].remove(cycle[1])


if __name__ == "__main__":
    found = [cycle for folder in sys.argv[1:] for cycle in cycles(Crate(Path(folder, "src")))]
    sys.exit("\n".join(found) or None)
