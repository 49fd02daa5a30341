"""Language models, each through its maker's SDK. Import them from `crewpilot.llm`."""

import json
import os
from typing import Any, Protocol

from crewpilot import _secrets, errors


class Model(Protocol):
    """What `MeetingPolicy` needs of one."""

    def connect(self, timeout: float) -> None:
        """Called once, before any game. No request may take more than `timeout` seconds, or be tried again."""

    def complete(self, system: str, user: str, schema: dict[str, Any], max_tokens: int) -> str:
        """The model's reply, which should be JSON that fits `schema`. Several threads may call it at once."""


class ModelError(errors.Error):
    """A request failed. A server's own words are left out, since they may quote the key."""


def _missing(extra: str) -> errors.BadInputError:
    return errors.BadInputError(f"its model needs an SDK; run `pip install '.[{extra}]'` in crewpilot's checkout")


class OpenAI:
    """OpenAI's chat completions, or any server that speaks them, such as llama.cpp's, vLLM or Ollama.

    The key is read from the variable `key_variable`. That defaults to OPENAI_API_KEY, unless `base_url` names
    another server, which is then sent no key. `structured` asks the server to keep to the reply's schema.
    `options` go into each request, as `temperature=0` would.
    """

    def __init__(
        self,
        name: str,
        *,
        base_url: str | None = None,
        key_variable: str | None = None,
        structured: bool = True,
        **options: Any,
    ) -> None:
        self._name = name
        self._base_url = base_url
        self._key_variable = key_variable or (None if base_url else "OPENAI_API_KEY")
        self._structured = structured
        self._options = options

    def connect(self, timeout: float) -> None:
        try:
            import openai
        except ImportError:
            raise _missing("openai") from None
        key = os.environ.get(self._key_variable, "").strip() if self._key_variable else "none"
        if not key:
            raise errors.BadInputError(f"its model has no key; set {self._key_variable}")
        _secrets.add(key)
        client = openai.OpenAI(base_url=self._base_url, api_key=key, timeout=timeout, max_retries=0)
        self._completions = client.chat.completions  # The SDK imports this part only now.

    def complete(self, system: str, user: str, schema: dict[str, Any], max_tokens: int) -> str:
        import openai

        request: dict[str, Any] = {
            "model": self._name,
            "messages": [{"role": "system", "content": system}, {"role": "user", "content": user}],
            "max_completion_tokens": max_tokens,
        }
        if self._structured:
            request["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "ballot", "strict": True, "schema": schema},
            }
        try:
            reply = self._completions.create(**request | self._options)
        except openai.APIStatusError as error:
            raise ModelError(f"HTTP {error.status_code}") from None
        except openai.OpenAIError as error:
            raise ModelError(type(error).__name__) from None
        return reply.choices[0].message.content or ""


class Bedrock:
    """One of Anthropic's models on Amazon Bedrock, as a hosted seat is offered it.

    `name` defaults to the variable BEDROCK_MODEL. The SDK takes the endpoint, the region and the credentials from
    its usual variables, which the runner sets. The runner allows InvokeModel only, so that is what is called.
    """

    def __init__(self, name: str | None = None, **options: Any) -> None:
        self._name = name
        self._options = options

    def connect(self, timeout: float) -> None:
        try:
            import boto3
            from botocore.config import Config
        except ImportError:
            raise _missing("bedrock") from None
        self._name = self._name or os.environ.get("BEDROCK_MODEL")
        if not self._name:
            raise errors.BadInputError(
                "its model has no name; set BEDROCK_MODEL, as `coworld upload-policy --bedrock-model` does"
            )
        config = Config(connect_timeout=timeout, read_timeout=timeout, retries={"total_max_attempts": 1})
        self._client = boto3.client("bedrock-runtime", region_name=os.environ.get("AWS_REGION"), config=config)

    def complete(self, system: str, user: str, schema: dict[str, Any], max_tokens: int) -> str:
        from botocore.exceptions import BotoCoreError, ClientError

        body = {
            "anthropic_version": "bedrock-2023-05-31",
            "max_tokens": max_tokens,
            "system": system,
            "messages": [{"role": "user", "content": user}],
        }
        try:
            response = self._client.invoke_model(modelId=self._name, body=json.dumps(body | self._options))
            reply = json.load(response["body"])
        except ClientError as error:
            raise ModelError(
                f"HTTP {error.response['ResponseMetadata']['HTTPStatusCode']} {type(error).__name__}"
            ) from None
        except BotoCoreError as error:
            raise ModelError(type(error).__name__) from None
        return "".join(block.get("text", "") for block in reply["content"])
