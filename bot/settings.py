"""What an operator sets, in the environment or in `.env`."""

import re
from io import StringIO
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import unquote, urlsplit

from dotenv.parser import parse_stream
from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from bot.errors import StartupError, UserError
from bot.files.text import decode, tidy
from bot.store.urls import driver_url, passwords_in

DEFAULT_GAME = "raiders3d6"
MAX_SHARDS = 10_000

_QUOTES = "\"'“”‘’"


class Settings(BaseSettings):
    """Each description finishes the sentence "NAME must be ...", which is what a bad value is told."""

    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", hide_input_in_errors=True)

    discord_token: SecretStr | None = Field(None, description="the token alone, from the Bot page of your application")
    database_url: SecretStr = SecretStr("sqlite:///firststrike.db")
    shard_count: int | None = Field(None, ge=1, le=MAX_SHARDS, description=f"a whole number from 1 to {MAX_SHARDS}")
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode] = Field(None, description="shard numbers such as 0,1 or 4-7")
    discord_api_url: str | None = Field(None, description="an address such as http://localhost:8080/api/v10")
    discord_gateway_url: str | None = Field(None, description="an address such as ws://localhost:8081")
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = Field(
        "INFO", description="DEBUG, INFO, WARNING or ERROR"
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """The environment outranks the arguments, which are what `load_settings` found in the file."""
        return env_settings, init_settings

    @model_validator(mode="before")
    @classmethod
    def _unwrap(cls, given: dict[str, str]) -> dict[str, str]:
        """Docker's env files and the Windows prompt pass quotes and spaces on as part of the value."""
        return {name: bare for name, value in given.items() if (bare := _unquoted(value))}

    @field_validator("discord_token", mode="before")
    @classmethod
    def _token(cls, text: str | None) -> str | None:
        token = text and re.sub(r"(?i)^bot ", "", tidy(text))
        if token and not re.fullmatch(r"[!-~]+", token):
            raise ValueError
        return token

    @field_validator("database_url")
    @classmethod
    def _database(cls, url: SecretStr) -> SecretStr:
        return SecretStr(driver_url(url.get_secret_value()))

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _shards(cls, text: str | None) -> list[int] | None:
        if text is None:
            return None
        shards: set[int] = set()
        for part in re.split(r"[\s,;]+", re.sub(r"\s*[-–]\s*", "-", text.strip("[], "))):
            match = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", part)
            if not match or not (span := range(int(match[1]), int(match[2] or match[1]) + 1)):
                raise ValueError
            shards.update(span)
        return sorted(shards)

    @field_validator("discord_api_url")
    @classmethod
    def _api(cls, url: str | None) -> str | None:
        return url and _address(url, "http", "https").rstrip("/")

    @field_validator("discord_gateway_url")
    @classmethod
    def _gateway(cls, url: str | None) -> str | None:
        return url and _address(url, "ws", "wss", "http", "https")

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and self.shard_count is None:
            raise StartupError("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together.")
        if self.shard_ids and self.shard_count and max(self.shard_ids) >= self.shard_count:
            raise StartupError(f"SHARD_IDS must be from 0 to {self.shard_count - 1}, one less than SHARD_COUNT.")
        return self

    @property
    def secrets(self) -> list[str]:
        """What no log or message may repeat."""
        proxies = [urlsplit(url or "").password for url in (self.discord_api_url, self.discord_gateway_url)]
        token = [self.discord_token.get_secret_value()] if self.discord_token else []
        return [*token, *passwords_in(self.database_url.get_secret_value()), *map(unquote, filter(None, proxies))]


def load_settings(file: Path = Path(".env")) -> Settings:
    """Read the environment and the file, if there is one. A StartupError names the setting but never its value."""
    try:
        return Settings(**_read(file))  # type: ignore[arg-type]
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        raise StartupError(f"{name.upper()} must be {Settings.model_fields[name].description}.") from None


def _read(file: Path) -> dict[str, str]:
    try:
        text = decode(str(file), file.read_bytes()) if file.is_file() else ""
    except OSError as error:
        raise StartupError(f"{file} cannot be read ({error.strerror}): check its permissions.") from None
    except UserError:
        raise StartupError(f"{file} is not plain text: save it again as UTF-8.") from None
    values = {}
    for binding in parse_stream(StringIO(text)):
        name = tidy(binding.key or "").lower()
        if binding.error or (name and binding.value is None):
            blank = re.findall(r"\r\n|\r|\n", binding.original.string.removesuffix(binding.original.string.lstrip()))
            raise StartupError(f"Line {binding.original.line + len(blank)} of {file} must read NAME=value.")
        if name in Settings.model_fields and binding.value:
            values[name] = binding.value
    return values


def _unquoted(value: str) -> str:
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] in _QUOTES and value[-1] in _QUOTES else value


def _address(url: str, *schemes: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
        raise ValueError
    return url
