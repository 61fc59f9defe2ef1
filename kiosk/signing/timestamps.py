"""Asks an RFC 3161 server for a timestamp."""

import asyncio
import ssl
from functools import cache

import httpx
from asn1crypto import tsp
from pyhanko.sign.timestamps import TimeStamper

SECONDS = 3.0
ROOM = 16_000
"""The bytes kept free in the PDF for the server's token."""


class TimestampServer(TimeStamper):
    """Unlike pyHanko's own client, it has one deadline for the whole exchange and follows no redirect."""

    def __init__(self, url: str) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._url = url

    async def async_request_tsa_response(self, req: tsp.TimeStampReq) -> tsp.TimeStampResp:
        headers = {"Content-Type": "application/timestamp-query"}
        async with asyncio.timeout(SECONDS), httpx.AsyncClient(verify=authorities()) as http:
            response = await http.post(self._url, content=req.dump(), headers=headers)
        return tsp.TimeStampResp.load(response.raise_for_status().content)


@cache
def authorities() -> ssl.SSLContext:
    return ssl.create_default_context()
