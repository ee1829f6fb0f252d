"""Lists the public surface. `surface.txt` is its output under release 1, and never changes."""

import inspect
import re
import tempfile
from pathlib import Path

import typer.main

import ingest
import kb
import kb.chat
from service.api import create_app
from service.cli.main import build_app

METHODS = {
    kb.KnowledgeBase: "__init__ search incident thread incidents threads add_entry vote correct "
    "remove_threads remove_source close",
    ingest.Pipeline: "__init__ ingest add rebuild sync",
    kb.chat: "converse",
}
RECORDS = kb.Thread, kb.Post, kb.Entry, kb.Incident, kb.Fix, kb.Answer, kb.Filters, kb.chat.Message


def _flags(command, name):
    yield name
    yield from (f"{name} {o}" for each in command.params for o in each.opts if o.startswith("-"))
    for word, below in getattr(command, "commands", {}).items():
        yield from _flags(below, f"{name} {word}")


def _fields(schema, components, path):
    if "$ref" in schema:
        schema = components[schema["$ref"].rpartition("/")[2]]
    # An incident's fields are listed once, under the route that gives one.
    for name, below in schema.get("properties", {}).items():
        yield f"{path}.{name}"
        if name not in ("incident", "incidents", "items", "answer"):
            yield from _fields(below, components, f"{path}.{name}")
    for below in [*schema.get("anyOf", []), *filter(None, [schema.get("items")])]:
        yield from _fields(below, components, path)


def _routes():
    with tempfile.TemporaryDirectory() as folder, kb.KnowledgeBase(folder, model="none") as empty:
        described = create_app(empty).openapi()
    components = described["components"]["schemas"]
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            yield (route := f"{method.upper()} {path}")
            yield from (f"{route} ?{each['name']}" for each in operation.get("parameters", []))
            bodies = {"body": operation.get("requestBody", {}), **operation["responses"]}
            for name, body in bodies.items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                if name[0] in "b2":
                    yield from _fields(schema, components, f"{route} {name}")


def _settings():
    manual = (Path(__file__).parents[2] / "docs/operations.md").read_text(encoding="utf-8")
    return re.findall(r"`([A-Z_]+)`", manual.partition("\n## Settings\n")[2])


def surface():
    for owner, names in METHODS.items():
        for name in names.split():
            parameters = inspect.signature(getattr(owner, name)).parameters.values()
            for place, each in enumerate(parameters):
                position = "" if each.kind is each.KEYWORD_ONLY else f" at {place}"
                yield f"{owner.__name__}.{name} {each.name}{position}"
    for record in RECORDS:
        names = *record.model_fields, *record.model_computed_fields
        yield from (f"{record.__name__}.{name}" for name in names)
    yield from _flags(typer.main.get_command(build_app()), "knownfix")
    yield from _routes()
    yield from _settings()
