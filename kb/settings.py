"""Settings of the knowledge base, read from `KNOWNFIX_*` variables."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
NO_MODEL = "none"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="KNOWNFIX_", env_ignore_empty=True)

    data: Path = Field(
        default_factory=lambda: user_data_path("knownfix", appauthor=False),
        description="The folder of the store and its indexes.",
    )
    database_url: SecretStr | None = Field(
        None, description="A PostgreSQL database to use as the store, in place of SQLite."
    )
    model: str = Field(
        DEFAULT_MODEL,
        description="A sentence-transformers model or folder, or `none` to search by words alone.",
    )
    rules: Path | None = Field(
        None, description="A folder of TOML tables that extend the built-in ones."
    )
