"""Makes one call with Databricks' SDK for each line of JSON on stdin, and answers with a line."""

import dataclasses
import enum
import functools
import importlib
import json
import re
import sys
import typing
from collections.abc import Iterator
from urllib.parse import urlsplit

from databricks.sdk import WorkspaceClient
from databricks.sdk.config import Config
from databricks.sdk.errors import DatabricksError
from databricks.sdk.service._internal import Wait

hints_of = functools.cache(typing.get_type_hints)


def typed(hint, value, path, misfits):
    """Builds the SDK's own type from JSON, and notes whatever its model has no place for."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if origin is typing.Union:
        return typed(inner[0], value, path, misfits)
    if origin is list and isinstance(value, list):
        return [typed(inner[0], item, f"{path}[]", misfits) for item in value]
    if origin is dict and isinstance(value, dict):
        return {key: typed(inner[1], item, f"{path}.{key}", misfits) for key, item in value.items()}
    if dataclasses.is_dataclass(hint) and isinstance(value, dict):
        return hint(**typed_fields(hint, value, path, misfits))
    if isinstance(hint, enum.EnumType) and value in [member.value for member in hint]:
        return hint(value)
    if type(value) is hint or (hint is float and type(value) is int):
        return value
    misfits.add(f"{path} cannot be {json.dumps(value)}")
    return None


def typed_fields(owner, value, path, misfits):
    hints = hints_of(owner)
    # SCIM's models have Python's spelling of names that are camel case on the wire.
    is_scim = owner.__module__.endswith(".iam")
    names = {name: re.sub("([A-Z])", r"_\1", name).lower() if is_scim else name for name in value}
    misfits.update(f"{path}.{name} is unknown" for name in value if names[name] not in hints)
    return {
        names[name]: typed(hints[names[name]], item, f"{path}.{name}", misfits)
        for name, item in value.items()
        if names[name] in hints
    }


def plain(value):
    """An integer that JavaScript would round becomes a string."""
    if isinstance(value, Wait):
        return plain(value.response)
    if dataclasses.is_dataclass(value):
        return plain(value.as_dict())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, (list, Iterator)):
        return [plain(item) for item in value]
    return str(value) if type(value) is int and abs(value) >= 2**53 else value


def perform(order):
    if urlsplit(order["config"]["host"]).hostname != "127.0.0.1":
        raise ValueError("The SDK is pointed at loopback only")
    client = WorkspaceClient(config=Config(**order["config"], retry_timeout_seconds=30))
    misfits = set()

    def check_reply(reply, **_):
        if not reply.ok or urlsplit(reply.url).path != order["path"]:
            return
        if "model" in order:
            module, name = order["model"].split(".")
            typed(getattr(importlib.import_module(f"databricks.sdk.service.{module}"), name), reply.json(), name, misfits)
        elif reply.json() != {}:
            misfits.add("the reply is not empty")

    # The SDK drops what it does not know, and has no public way to the reply as it came.
    client.api_client._api_client._session.hooks["response"].append(check_reply)
    method = functools.reduce(getattr, order["method"].split("."), client)
    arguments = typed_fields(method.__func__, order["arguments"], order["method"], misfits)
    try:
        outcome = {"value": plain(method(**arguments))}
    except (DatabricksError, ValueError) as error:
        outcome = {"error": type(error).__name__}
    return {**outcome, "misfits": sorted(misfits)}


for line in sys.stdin:
    print(json.dumps(perform(json.loads(line))), flush=True)
