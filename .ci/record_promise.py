#!/usr/bin/env python3
"""Records what a release promises, for the tests in tests/promise.

Usage: record_promise.py CHECKOUT PROGRAM, with a checkout of the release and its built program.

For each library it writes Rust that uses every public item with its exact types, so that it stops
compiling when one changes incompatibly. For the program it lists every command and flag.
"""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = dict[str, Any]

LIBRARIES = ["rules", "solver", "engine", "planner"]
FOLDER = Path(__file__).resolve().parent.parent / "tests" / "promise"
# Traits that no program on stable Rust can name.
UNSTABLE = {"Freeze", "StructuralPartialEq", "UnsafeUnpin"}


class Library:
    """Turns the JSON that rustdoc writes for one library into Rust."""

    def __init__(self, documentation: Json) -> None:
        self.index: Json = documentation["index"]
        self.paths: Json = documentation["paths"]
        self.root: Json = self.item(documentation["root"])
        self.owner = ""  # What `Self` stands for.
        self.parameters: list[str] = []  # The owner's type parameters, for which `u8` stands.
        self.elided: str | None = None  # What a lifetime that is left out stands for.

    def item(self, number: int) -> Json:
        """The item with this id."""
        return dict(self.index[str(number)])

    def path(self, path: Json) -> str:
        """The name by which a program refers to a type or a trait."""
        crate, *modules, name = self.paths[str(path["id"])]["path"]
        if crate in ("core", "alloc", "std"):
            is_short = modules[0] in ("sync", "fmt", "error", "hash", "panic", "path", "time")
            module = "::".join(modules[:2] if modules[0] == "sync" else modules[:1])
            needs_path = (
                is_short
                or modules[0] in ("num", "str")
                or name in ("Neg", "RangeInclusive", "Range")
            )
            name = f"std::{module}::{name}" if needs_path else name
        elif crate != self.root["name"]:
            name = f"{crate}::{name}"
        return str(name) + self.arguments(path["args"])

    def arguments(self, arguments: Json | None) -> str:
        """The generic arguments of a path."""
        if not arguments:
            return ""
        if call := arguments.get("parenthesized"):
            return f"({', '.join(map(self.type, call['inputs']))}){self.output(call)}"
        angled = arguments["angle_bracketed"]
        parts = [
            self.type(part["type"]) if "type" in part else part["lifetime"]
            for part in angled["args"]
        ]
        for part in angled["constraints"]:
            parts.append(f"{part['name']} = {self.type(part['binding']['equality']['type'])}")
        return f"<{', '.join(parts)}>" if parts else ""

    def output(self, signature: Json) -> str:
        """A signature's arrow and return type, if it has one."""
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def bounds(self, bounds: list[Json]) -> str:
        """The bounds of a generic parameter."""

        def bound(bound: Json) -> str:
            if "use" in bound:
                return f"use<{', '.join(next(iter(part.values())) for part in bound['use'])}>"
            return str(bound.get("outlives") or self.path(bound["trait_bound"]["trait"]))

        return " + ".join(map(bound, bounds))

    def type(self, type_: Json) -> str:
        """A type, as source."""
        [(kind, inner)] = type_.items()
        match kind:
            case "generic" if inner in self.parameters:
                return "u8"
            case "primitive" | "generic":
                return self.owner if inner == "Self" else str(inner)
            case "resolved_path":
                return self.path(inner)
            case "borrowed_ref":
                lifetime, mutable = (
                    inner["lifetime"] or self.elided or "",
                    "mut " * inner["is_mutable"],
                )
                return f"&{lifetime} {mutable}{self.type(inner['type'])}"
            case "tuple":
                return f"({', '.join(map(self.type, inner))})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                return "dyn " + " + ".join(self.path(part["trait"]) for part in inner["traits"])
        raise ValueError(f"a type of the kind {kind} is not handled yet")

    def function(self, item: Json) -> str:
        """A function with the same signature, which calls this one."""
        function, name = item["inner"]["function"], item["name"]
        names = ["this" if name == "self" else name for name, _ in function["sig"]["inputs"]]
        types = [self.type(type_) for _, type_ in function["sig"]["inputs"]]
        kinds = [
            (param["name"], param["kind"].get("type")) for param in function["generics"]["params"]
        ]
        named = {
            name: self.bounds(kind["bounds"])
            for name, kind in kinds
            if kind and not kind["is_synthetic"]
        }
        generics = [name for name, kind in kinds if not kind] + [
            f"{name}: {named[name]}" for name in named
        ]
        if "<'a>" in self.owner:
            generics.insert(0, "'a")
        output = self.output(function["sig"])
        if names[:1] == ["this"] and types[0].startswith("&") and "& " in output:
            self.elided, types[0] = "'this", f"&'this{types[0][1:]}"
            generics.insert(0, self.elided)
            output, self.elided = self.output(function["sig"]), None
        owner = self.owner.split("<")[0]
        inputs = ", ".join(f"{name}: {type_}" for name, type_ in zip(names, types, strict=True))
        call = f"{owner or self.root['name']}::{name}::<{', '.join(named)}>".removesuffix("::<>")
        keyword = "const fn" if function["header"]["is_const"] else "fn"
        head = f"{keyword} {name}<{', '.join(generics)}>({inputs}){output}"
        return f"{head} {{ {call}({', '.join(names)}) }}"

    def impls(self, numbers: list[int]) -> Iterator[str]:
        """Uses each function, constant and trait of the owner."""
        traits = []
        for block in (self.item(number)["inner"]["impl"] for number in numbers):
            members = [self.item(number) for number in block["items"] if str(number) in self.index]
            if not block["trait"]:
                for member in members:
                    if constant := member["inner"].get("assoc_const"):
                        type_ = self.type(constant["type"]).replace("'a", "'static")
                        yield f"const _: {type_} = {self.owner.split('<')[0]}::{member['name']};"
                    else:
                        yield self.function(member)
            elif not (
                block["blanket_impl"] or block["is_negative"] or block["trait"]["path"] in UNSTABLE
            ):
                if self.type(block["for"]) != self.owner:
                    continue
                trait = self.path(block["trait"])
                for member in members:
                    if associated := member["inner"].get("assoc_type"):
                        trait += f"<{member['name']} = {self.type(associated['type'])}>"
                traits.append(trait)
        lifetime = "<'a>" * ("<'a>" in self.owner)
        bounds = " + ".join(sorted(traits))
        yield f"fn traits{lifetime}(this: {self.owner}) -> impl {bounds} {{ this }}"

    def fields(self, name: str, kind: Json | str, is_open: bool) -> tuple[str, str]:
        """A pattern for a struct or a variant, and statements that check the type of each field."""
        if isinstance(kind, str):
            return name + " { .. }" * is_open, ""
        [(shape, inner)] = kind.items()
        numbers = inner if shape == "tuple" else inner["fields"]
        is_open = is_open or None in numbers or (shape != "tuple" and inner["has_stripped_fields"])
        fields = [self.item(number) for number in numbers if number is not None]
        bound = [re.sub(r"^\d", r"field\g<0>", field["name"]) for field in fields]
        types = [self.type(field["inner"]["struct_field"]) for field in fields]
        parts = ", ".join(bound + [".."] * is_open)
        is_tuple = shape == "tuple" and fields
        checks = "".join(
            f"let _: {type_} = {name};" for name, type_ in zip(bound, types, strict=True)
        )
        return f"{name}({parts})" if is_tuple else f"{name} {{ {parts} }}", checks

    def data(self, item: Json) -> Iterator[str]:
        """Takes a struct or an enum apart, and then uses its functions and traits."""
        [(kind, inner)] = item["inner"].items()
        name, is_open = item["name"], "non_exhaustive" in item["attrs"]
        parameters = [parameter["name"] for parameter in inner["generics"]["params"]]
        self.parameters = [parameter for parameter in parameters if parameter != "'a"]
        lifetime = "<'a>" * ("'a" in parameters)
        self.owner = name + lifetime + "<u8>" * len(self.parameters)
        if kind == "struct":
            arms = [self.fields(name, inner["kind"], is_open)]
        else:
            arms = []
            for variant in map(self.item, inner["variants"]):
                shape, may_grow = (
                    variant["inner"]["variant"]["kind"],
                    "non_exhaustive" in variant["attrs"],
                )
                arms.append(self.fields(f"{name}::{variant['name']}", shape, may_grow))
            arms += [("_", "")] * is_open
        if kind == "enum" or arms[0][1]:
            body = "".join(f"{pattern} => {{ {checks} }}" for pattern, checks in arms)
            yield f"fn parts{lifetime}(this: {self.owner}) {{ match this {{ {body} }} }}"
        yield from self.impls(inner["impls"])

    def trait(self, item: Json) -> Iterator[str]:
        """Implements a trait twice: with only what it requires, and with all that it has."""
        members = [self.item(number) for number in item["inner"]["trait"]["items"]]
        self.owner = "Self"
        for type_name in ("Least", "Most"):
            yield f"struct {type_name}; impl {item['name']} for {type_name} {{"
            for member in members:
                [(kind, inner)] = member["inner"].items()
                if type_name == "Least" and (inner.get("has_body") or inner.get("value")):
                    continue
                if kind == "assoc_const":
                    yield f"const {member['name']}: {self.type(inner['type'])} = unreachable!();"
                    continue
                inputs = [(name, self.type(type_)) for name, type_ in inner["sig"]["inputs"]]
                listed = ", ".join(
                    f"{name if name == 'self' else '_'}: {type_}" for name, type_ in inputs
                )
                yield f"fn {member['name']}({listed}){self.output(inner['sig'])}"
                yield "{ unreachable!() }"
            yield "}"

    def rust(self) -> Iterator[str]:
        """The lines of the whole file."""
        exports = [
            self.item(number)["inner"]["use"] for number in self.root["inner"]["module"]["items"]
        ]
        exports.sort(key=lambda export: str(export["name"]))
        yield f"//! Uses each public item of `{self.root['name']}`."
        yield "//! Written by `.ci/record_promise.py`.\n"
        yield f"use {self.root['name']}::{{{', '.join(export['name'] for export in exports)}}};\n"
        for export in exports:
            if str(export["id"]) in self.index:
                item = self.item(export["id"])
                lines = self.trait(item) if "trait" in item["inner"] else self.data(item)
                yield f"mod {export['name']}_ {{ use super::*;\n" + "\n".join(lines) + "}\n"


def command_lines(program: str, command: list[str]) -> Iterator[str]:
    """A line for a command with its flags, and then those of the commands below it."""
    text = subprocess.run(
        [program, *command, "-h"], capture_output=True, text=True, check=True
    ).stdout
    flags = re.findall(r"^ +(?:(-\w), )?(--[\w-]+)", text, re.MULTILINE)
    yield " ".join(["gridwright", *command, *(flag for pair in flags for flag in pair if flag)])
    listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\w+)", listed, re.MULTILINE):
        if name != "help":
            yield from command_lines(program, [*command, name])


def main(checkout: str, program: str) -> None:
    """Writes all the files."""
    packages = [f"--package=gridwright-{name}" for name in LIBRARIES]
    as_json = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": "-Zunstable-options --output-format json"}
    subprocess.run(
        ["cargo", "doc", "--no-deps", *packages], cwd=checkout, env=os.environ | as_json, check=True
    )
    for name in LIBRARIES:
        library = Library(
            json.loads(Path(checkout, f"target/doc/gridwright_{name}.json").read_text())
        )
        (FOLDER / f"{name}.rs").write_text("\n".join(library.rust()))
    (FOLDER / "flags.txt").write_text("".join(f"{line}\n" for line in command_lines(program, [])))
    subprocess.run(["rustfmt", "--edition", "2024", FOLDER / "main.rs"], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
