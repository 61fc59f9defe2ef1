"""The two things that Patchwork signs: session tokens and subscriptions to push channels."""

import base64
import hmac
import json
import secrets

from kiosk.outcomes import Json


def same(offered: str, expected: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), expected.encode(errors="replace"))


def _base64url(content: bytes) -> str:
    return base64.urlsafe_b64encode(content).rstrip(b"=").decode()


class TokenSigner:
    """HS256 JSON Web Tokens. Nothing is kept per token, so a long run does not grow."""

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)

    def issue(self, claims: Json) -> str:
        parts = ({"alg": "HS256", "typ": "JWT"}, claims | {"jti": secrets.token_hex(8)})
        return self._signed(".".join(_base64url(json.dumps(part).encode()) for part in parts))

    def claims(self, token: str) -> Json | None:
        content = token.rpartition(".")[0]
        if not token.isascii() or not same(token, self._signed(content)):
            return None
        claims: Json = json.loads(base64.urlsafe_b64decode(content.partition(".")[2] + "=="))
        return claims

    def _signed(self, content: str) -> str:
        return f"{content}.{_base64url(hmac.digest(self._key, content.encode(), 'sha256'))}"


class PusherApp:
    """An application's credentials with Pusher Channels."""

    cluster = "mt1"

    def __init__(self) -> None:
        self.key = secrets.token_hex(10)
        self._secret = secrets.token_bytes(20)

    def auth(self, socket_id: str, channel: str) -> str:
        subscription = f"{socket_id}:{channel}".encode(errors="replace")
        return f"{self.key}:{hmac.digest(self._secret, subscription, 'sha256').hex()}"
