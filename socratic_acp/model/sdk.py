"""The OpenAI SDK, loaded without its types: they take two thirds of its import, and we use none."""

from socratic_acp.core.imports import defer

defer("openai.types")
defer("openai.types.shared")
defer("openai.types.responses")

from openai import APIConnectionError, APIStatusError, AsyncOpenAI, Omit

__all__ = ["APIConnectionError", "APIStatusError", "Client"]


class Client(AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | Omit]:
        """The SDK's own describe this machine, and repeat `OPENAI_*` variables to any server."""
        return {"Accept": "application/json", "Content-Type": "application/json"}
