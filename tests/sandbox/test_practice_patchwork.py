import json
from contextlib import suppress
from email.utils import parsedate_to_datetime

import pytest

from kiosk.outcomes import Outcome
from kiosk.sandbox import faults
from kiosk.sandbox.faults import ConnectionDropped, Drop
from kiosk.sandbox.patchwork import LOGGED_REQUESTS, Patchwork


class Desk:
    """A client of a practice Patchwork on a virtual clock."""

    def __init__(self):
        self.time = 1_800_000_000.0
        self.patchwork = Patchwork(lambda: self.time)
        self.headers = {"Authorization": f"Bearer {self.patchwork.api_key}", "Patchwork-Subject": "front-desk"}

    def call(self, path, body=None):
        method = "GET" if body is None else "POST"
        reply = self.patchwork.answer(method, f"/v1/loom{path}", self.headers, json.dumps(body).encode())
        return reply.status, json.loads(reply.body)

    def mint(self, secret):
        return self.patchwork.answer("POST", "/mint", {"Authorization": f"Bearer {secret}"})

    def use_token(self):
        token = json.loads(self.mint(self.patchwork.mint_secret).body)["token"]
        self.headers = {"authorization": f"Bearer {token}"}

    def report(self, action, state="occurred", **fields):
        body = {"tool_call_id": action.tool_call_id, "state": state, "detail": {"pages": 1}} | fields
        status, envelope = self.call(f"/runs/{action.run_id}/outcome", body)
        return status, envelope.get("error", {}).get("code")

    def pending(self):
        return [
            row["pending_action"]["tool_call_id"] for row in self.call("/threads")[1]["data"] if row["pending_action"]
        ]


@pytest.fixture
def desk():
    return Desk()


def test_the_first_outcome_wins(desk):
    action = desk.patchwork.propose("scan_document@1")
    assert desk.pending() == [action.tool_call_id]
    desk.time += 5
    assert desk.report(action) == desk.report(action, "failed") == (202, None)
    assert action.wait(0) == Outcome("occurred", {"pages": 1})
    assert action.reported_at - action.proposed_at == 5
    assert [post["state"] for post in action.posts] == ["occurred", "failed"]
    assert desk.pending() == []


def test_the_three_error_codes(desk):
    action = desk.patchwork.propose("scan_document@1")
    assert desk.report(action, tool_call_id=["other"]) == (404, "unknown_action")
    assert desk.report(action, "done") == (422, "invalid_state")
    desk.patchwork.withdraw(action)
    assert desk.report(action) == (422, "not_awaiting_outcome")
    assert desk.pending() == []
    with pytest.raises(TimeoutError):
        action.wait(0)


def test_a_run_proposes_actions_in_turn(desk):
    first = desk.patchwork.propose("scan_document@1")
    desk.report(first)
    assert desk.call(f"/runs/{first.run_id}")[1]["data"]["terminal"]
    second = desk.patchwork.propose("collect_signature@1", after=first)
    assert (second.run_id, second.thread_id) == (first.run_id, first.thread_id)
    assert desk.report(first) == (202, None)
    assert desk.pending() == [second.tool_call_id]
    assert desk.call(f"/runs/{first.run_id}")[1]["data"]["state"] == "awaiting_outcome"


def test_tokens_expire_and_can_be_revoked(desk):
    assert desk.mint("wrong").status == 401
    desk.use_token()
    desk.time += 119
    assert desk.call("/threads")[0] == 200
    desk.time += 1
    assert desk.call("/threads")[0] == 401
    desk.use_token()
    desk.patchwork.revoke_tokens()
    assert desk.call("/threads")[0] == 401


@pytest.mark.parametrize("subject", ["", " front-desk", "front\tdesk"])
def test_an_api_key_needs_a_valid_subject(desk, subject):
    desk.headers["Patchwork-Subject"] = subject
    assert desk.call("/threads")[0] == 400


def test_another_subject_sees_nothing(desk):
    action = desk.patchwork.propose("scan_document@1")
    desk.headers["Patchwork-Subject"] = "back-office"
    assert desk.pending() == []
    assert desk.report(action) == (404, "unknown_action")
    assert desk.call(f"/runs/{action.run_id}")[0] == 404
    subscription = {"socket_id": "1.2", "channel_name": f"private-thread-{action.thread_id}"}
    assert desk.call("/realtime/auth", subscription)[0] == 403


@pytest.mark.parametrize("oldest_first", [False, True])
def test_paging_lists_each_thread_once_while_more_arrive(desk, oldest_first):
    desk.patchwork.oldest_first = oldest_first
    made = [desk.patchwork.add_thread()["id"] for _ in range(1000)]
    listed, cursor = [], ""
    while cursor is not None:
        page = desk.call(f"/threads?limit=500&cursor={cursor}")[1]
        assert len(page["data"]) <= page["pagination"]["limit"] == 100
        listed += [row["id"] for row in page["data"]]
        cursor = page["pagination"]["next_cursor"]
        desk.patchwork.add_threads(1)
    assert listed[:1000] == (made if oldest_first else made[::-1])


@pytest.mark.parametrize("query", ["cursor=nonsense", "cursor=é", "limit=many"])
def test_a_bad_query_is_refused(desk, query):
    assert desk.call(f"/threads?{query}")[0] == 400


def test_a_malformed_thread_is_listed_as_given(desk):
    desk.patchwork.add_thread(id=None, pending_action="nonsense")
    [row] = desk.call("/threads")[1]["data"]
    assert (row["id"], row["pending_action"]) == (None, "nonsense")


def test_a_stale_listing_still_shows_an_answered_action(desk):
    action = desk.patchwork.propose("scan_document@1")
    desk.patchwork.stale = True
    desk.report(action)
    assert desk.pending() == [action.tool_call_id]
    desk.patchwork.stale = False
    assert desk.pending() == []


def test_faults_come_in_turn_and_only_a_late_drop_takes_effect(desk):
    action = desk.patchwork.propose("scan_document@1")
    desk.patchwork.outcome_faults += [faults.NO_CREDITS, Drop.BEFORE, Drop.AFTER]
    assert desk.report(action) == (402, "insufficient_credits")
    for still_pending in ([action.tool_call_id], []):
        with pytest.raises(ConnectionDropped):
            desk.report(action)
        assert desk.pending() == still_pending
    assert len(action.posts) == 3


def test_flakiness_is_seeded():
    def statuses(seed):
        patchwork = Patchwork(seed=seed)
        patchwork.flakiness = 0.5
        for _ in range(60):
            with suppress(ConnectionDropped):
                patchwork.answer("GET", "/v1/loom/threads", {})
        return [request.status for request in patchwork.requests]

    assert statuses(1) == statuses(1) != statuses(2)
    assert {None, 401, 502} <= set(statuses(1))


def test_the_date_header_follows_the_servers_clock(desk):
    desk.patchwork.clock_offset = -3600
    assert parsedate_to_datetime(desk.mint("").headers["Date"]).timestamp() == desk.time - 3600


def test_the_request_log_is_bounded(desk):
    for _ in range(LOGGED_REQUESTS + 1):
        desk.time += 1
        desk.mint("")
    assert len(desk.patchwork.requests) == LOGGED_REQUESTS
    assert desk.patchwork.requests[-1].at == desk.time
