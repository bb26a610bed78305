"""jsonrpcserver's dispatcher, loaded without the rest of its package.

The package's `__init__` imports jsonschema and an HTTP server. We use neither, and together they
would take a fifth of start-up.
"""

from collections.abc import Mapping
from typing import Any

from socratic_acp.core.imports import defer

defer("jsonrpcserver")

from jsonrpcserver.async_dispatcher import dispatch_deserialized
from jsonrpcserver.exceptions import JsonRpcError
from jsonrpcserver.response import to_serializable
from jsonrpcserver.result import Result, Success

__all__ = ["JsonRpcError", "Result", "Success", "dispatch"]


async def dispatch(methods: Mapping[str, Any], context: object, message: dict[str, Any]) -> Any:
    """The response to a checked message, or None for a notification."""
    # Params travel in the context: as keyword arguments, any new field would be an error.
    envelope = {key: message[key] for key in ("id", "method") if key in message}
    return await dispatch_deserialized(dict(methods), context, to_serializable, envelope)  # type: ignore[arg-type]
