"""Building blocks of the schemas."""

from typing import Any

Schema = dict[str, Any]
# For each key, its schema and the line that an editor shows for it.
Keys = dict[str, tuple[Schema, str]]

BOOLEAN: Schema = {"type": "boolean"}
NUMBER: Schema = {"type": "number"}
AMOUNT: Schema = {"type": "number", "minimum": 0}
FRACTION: Schema = {"type": "number", "minimum": 0, "maximum": 1}
COUNT: Schema = {"type": "integer", "minimum": 0}
TEXT: Schema = {"type": "string"}
NAME: Schema = {"type": ["string", "number", "boolean"]}
EXPRESSION: Schema = {"type": ["string", "number", "boolean", "array"]}
VECTOR: Schema = {"type": "array", "items": NUMBER, "minItems": 2, "maxItems": 3}
DECIMAL = r"(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
SECONDS: Schema = {"type": ["number", "string"], "minimum": 0, "pattern": f"^{DECIMAL} *(m?s)?$"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def either(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def choice(words: str) -> Schema:
    return {"enum": words.split()}


def list_of(item: Schema) -> Schema:
    return {"type": ["array", "null"], "items": item}


def map_of(value: Schema) -> Schema:
    return {"type": ["object", "null"], "additionalProperties": value}


def one_or_many(item: Schema) -> Schema:
    return either(item, list_of(item))


def fields(keys: Keys, required: str = "") -> Schema:
    """A map that has no other keys."""
    schema: Schema = {
        "type": "object",
        "properties": {key: {"description": text, **value} for key, (value, text) in keys.items()},
        "additionalProperties": False,
    }
    return {**schema, "required": required.split()} if required else schema


def document(title: str, root: Schema, definitions: dict[str, Schema]) -> Schema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": title,
        **root,
        "definitions": definitions,
    }
