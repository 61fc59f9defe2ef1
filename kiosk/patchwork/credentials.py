"""The two ways to prove who the station is."""

import asyncio
from pathlib import Path
from typing import Protocol

import httpx
from pydantic import BaseModel, Field, ValidationError

from kiosk import web
from kiosk.outcomes import SettingsError
from kiosk.settings import NOT_CONNECTED, PatchworkSettings, read_secret

Headers = dict[str, str | bytes]
RENEW_EARLY_SECONDS = 10


class Credentials(Protocol):
    async def headers(self) -> Headers: ...

    def refused(self, headers: Headers) -> bool:
        """Note a 401 for these headers. True if fresh ones may do better."""


class ApiKey:
    def __init__(self, file: Path, subject: str) -> None:
        self._headers: Headers = {**web.bearer(read_secret(file)), "Patchwork-Subject": subject.encode()}

    async def headers(self) -> Headers:
        return self._headers

    def refused(self, headers: Headers) -> bool:
        return False


class _Minted(BaseModel):
    token: str = Field(pattern=r"^[!-~]+$")
    expires_in: float | None = Field(None, gt=0)


class SessionTokens:
    """Kept in memory only. A token's life is counted on the monotonic clock, so the date may be wrong."""

    def __init__(self, http: httpx.AsyncClient, url: str, secret_file: Path) -> None:
        self._http, self._url, self._secret = http, url, read_secret(secret_file)
        self._headers: Headers = {}
        self._renew_at = self._expires_at = float("-inf")
        self._minting = asyncio.Lock()

    async def headers(self) -> Headers:
        async with self._minting:
            now = asyncio.get_running_loop().time()
            if now >= self._renew_at:
                try:
                    await self._mint(now)
                except web.WebError as error:
                    if now >= self._expires_at:
                        raise
                    self._renew_at = min(now + max(2, error.retry_after), self._expires_at)
            return self._headers

    def refused(self, headers: Headers) -> bool:
        if headers is self._headers:
            self._renew_at = self._expires_at = float("-inf")
        return True

    async def _mint(self, now: float) -> None:
        who = "patchwork.mint_url"
        async with web.exchange(self._http, who, "POST", self._url, headers=web.bearer(self._secret)) as reply:
            body = await web.read_body(reply, who)
        if not reply.is_success:
            raise web.WebError(f"{who} answered {reply.status_code}", reply)
        try:
            minted = _Minted.model_validate_json(body)
        except ValidationError:
            raise web.WebError(f'{who} did not answer with {{"token", "expires_in"}}') from None
        life = minted.expires_in or 120
        self._headers = {**web.bearer(minted.token)}
        self._expires_at = now + life
        self._renew_at = self._expires_at - min(RENEW_EARLY_SECONDS, life / 2)


def from_settings(settings: PatchworkSettings, http: httpx.AsyncClient) -> Credentials:
    if settings.mint_url and settings.mint_secret_file:
        return SessionTokens(http, settings.mint_url, settings.mint_secret_file)
    if settings.api_key_file and settings.subject:
        return ApiKey(settings.api_key_file, settings.subject)
    raise SettingsError(NOT_CONNECTED)
