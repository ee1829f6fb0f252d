"""Settings of `knownfix sync`, read from `KNOWNFIX_*` variables."""

from typing import Self

from pydantic import (
    AliasChoices,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from kb.errors import InputError, describe_invalid

PUBLIC_GITHUB_API = "https://api.github.com"
_ADDRESS = r"^https?://[^\s/@?#]+(/[^\s?#]*)?$"


class SyncSettings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KNOWNFIX_", env_ignore_empty=True)

    discourse_url: str | None = Field(
        None, pattern=_ADDRESS, description="The one forum that is sent the Discourse key."
    )
    discourse_key: SecretStr | None = Field(None, description="An API key for a private forum.")
    discourse_user: str | None = Field(None, description="The user whom the key acts as.")
    github_api: str = Field(
        PUBLIC_GITHUB_API, pattern=_ADDRESS, description="The API of a GitHub Enterprise server."
    )
    github_token: SecretStr | None = Field(
        None,
        validation_alias=AliasChoices("KNOWNFIX_GITHUB_TOKEN", "GH_TOKEN", "GITHUB_TOKEN"),
        description="A token, sent to that API alone.",
    )
    sync_rate: int = Field(180, ge=1, description="The most requests in a minute.")
    sync_timeout: float = Field(30, gt=0, le=3600, description="Seconds to wait for a reply.")
    sync_retries: int = Field(4, ge=0, description="How often a failed request is tried again.")
    sync_max_wait: float = Field(
        300, ge=0, le=86_400, description="The longest wait for a rate limit, in seconds."
    )
    attachment_mb: float = Field(
        2, ge=0, le=32, description="The largest attached log to fetch; 0 fetches none."
    )
    upload_hosts: str = Field(
        "", description="More hosts that hold a forum's uploads, separated by commas."
    )

    @field_validator("discourse_key", "discourse_user", "github_token", mode="before")
    @classmethod
    def _fits_a_header(cls, value: object) -> object:
        # The HTTP library would refuse it later, and quote the secret in its message.
        if isinstance(value, str) and not (value.isascii() and value.strip().isprintable()):
            raise ValueError("must be one line of ASCII")
        return value.strip() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _key_has_a_forum(self) -> Self:
        if self.discourse_key and not self.discourse_url:
            raise ValueError("KNOWNFIX_DISCOURSE_KEY needs KNOWNFIX_DISCOURSE_URL, its forum")
        return self


def load_settings() -> SyncSettings:
    try:
        return SyncSettings()
    except ValidationError as error:
        raise InputError(f"A KNOWNFIX_ setting is wrong: {describe_invalid(error)}") from None
