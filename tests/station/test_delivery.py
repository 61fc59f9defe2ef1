"""Delivered means received."""

import httpx
import pytest

from kiosk.outcomes import KioskError
from kiosk.sandbox import wire
from kiosk.station import destinations, mounts
from tests.support.world import World

URL = {"url": "http://127.0.0.1/deliveries"}
ROOT = "20 1 8:1 / / rw - ext4 /dev/sda1 rw\n"


@pytest.mark.parametrize(
    ("kind", "body", "delivered"),
    [
        ("text/html", b"<!doctype html><form><input type=password>", False),
        ("TEXT/HTML; charset=utf-16", "<p>Sign in</p>".encode("utf-16"), False),
        ("text/plain", b"\xef\xbb\xbf\r\n<!-- portal --><HTML><body>", False),
        ("text/html", b"Your session has ended. <a href='/login'>Sign in</a>", False),
        ("text/html", b"ok", True),
        ("text/html", b"", True),
        ("text/html", b'{"note": "<html>"}', True),
        ("application/xml", b"<?xml version='1.0'?><received/>", True),
    ],
)
def test_a_web_page_is_no_acknowledgement(tmp_path, kind, body, delivered):
    with World(tmp_path, delivery=URL) as world:
        reply = {"headers": {"Content-Type": kind}, "content": body}
        world.intercept = lambda request: request.url.path == "/deliveries" and httpx.Response(200, **reply)
        world.start()
        world.sign(action := world.propose())
        assert world.outcome(action)["delivered"] is delivered
        checking = destinations.Destinations(world.settings, world.station.environment.http).check()
        if delivered:
            assert "answers" in world.loop.run_until_complete(checking)
        else:
            with pytest.raises(KioskError, match="web page"):
                world.loop.run_until_complete(checking)


@pytest.mark.parametrize("down_at_first", [False, True])
def test_the_delivered_manifest_tells_of_a_refusal(tmp_path, down_at_first):
    with World(tmp_path, delivery=URL) as world:
        world.api.outcome_faults.append(wire.error(422, "no", "not_awaiting_outcome"))
        world.delivery_is_down = down_at_first
        world.start()
        world.sign(action := world.propose())
        world.wait(10)
        world.delivery_is_down = False
        world.wait(40)
        record = world.record(action)
        assert list(world.delivered) == [record.id] + [f"{record.id}-refused"] * (not down_at_first)
        assert b'"report_error": "not_awaiting_outcome"' in list(world.delivered.values())[-1]
        assert record.delivery == "done"


@pytest.fixture
def mounted(tmp_path, monkeypatch):
    """Checks `share 1/inbox` with these lines of the kernel's mount table."""
    folder = tmp_path / "share 1/inbox"
    folder.mkdir(parents=True)
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mountinfo")
    monkeypatch.setattr(mounts, "FSTAB", tmp_path / "fstab")
    monkeypatch.setattr(mounts, "UNITS", [tmp_path])

    def check(*lines, fstab=""):
        share = str(folder.parent).replace(" ", r"\040")
        mounts.MOUNTS.write_text(ROOT + "\n".join(lines).format(share=share))
        mounts.FSTAB.write_text(fstab.format(share=share))
        mounts.check(folder, tmp_path, lambda: None)
        assert not list(folder.iterdir())

    return check


@pytest.mark.parametrize("line", ["21 20 0:40 / {share} rw - cifs //nas/in rw", "21 20 8:1 /b {share} rw - ext4 x rw"])
def test_a_share_that_was_seen_mounted_is_missed_and_then_found_again(mounted, line):
    mounted()
    mounted(line)
    with pytest.raises(KioskError, match="share 1 is not mounted"):
        mounted()
    mounted(line.replace("0:40", "0:41"))


def test_a_share_that_was_never_seen_mounted_is_known_from_fstab(mounted):
    mounted(fstab="# //nas/in {share} cifs defaults\n/dev/sda1 / ext4 defaults\n/swap none swap sw")
    with pytest.raises(KioskError, match="is not mounted"):
        mounted(fstab="//nas/in {share} cifs nofail 0 0")


def test_a_share_that_was_never_seen_mounted_is_known_from_its_unit(mounted, tmp_path):
    (tmp_path / "share.mount").write_text(f"[Mount]\nWhat=//nas/in\nWhere = {tmp_path}/share 1\n")
    with pytest.raises(KioskError, match=r"share\.mount, but is not mounted"):
        mounted()
    mounted("21 20 0:40 / {share} rw - cifs //nas/in rw")


def test_a_folder_bound_onto_itself_is_no_share(mounted):
    mounted("21 20 8:1 {share} {share} rw - ext4 /dev/sda1 rw")
    mounted()


def test_a_folder_of_mount_points_takes_nothing_on_the_local_disk(mounted, tmp_path, monkeypatch):
    monkeypatch.setattr(mounts, "FOLDERS_OF_MOUNT_POINTS", [tmp_path])
    with pytest.raises(KioskError, match="inbox is not mounted"):
        mounted()
    mounted("21 20 0:40 / {share} rw - cifs //nas/in rw")


@pytest.mark.parametrize("seen_by", ["a start", "doctor"])
def test_what_went_beneath_a_share_is_delivered_once_it_is_mounted(tmp_path, monkeypatch, seen_by):
    share = tmp_path / "share"
    share.mkdir()
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mountinfo")
    mounts.MOUNTS.write_text(ROOT)
    with World(tmp_path, delivery=URL | {"folder": "share"}) as world:
        world.start()
        world.sign(action := world.propose())
        world.outcome(action)
        world.delivered.clear()
        hidden = share.rename(tmp_path / "hidden")
        share.mkdir()
        mounts.MOUNTS.write_text(f"{ROOT}21 20 0:40 / {share} rw - cifs //nas/in rw")
        if seen_by == "doctor":
            checking = destinations.Destinations(world.settings, world.station.environment.http).check()
            world.intercept = lambda request: str(request.url) == URL["url"] and httpx.Response(200)
            world.loop.run_until_complete(checking)
            world.intercept = lambda request: None
        else:
            world.restart()
        world.wait(10)
        assert {file.name for file in share.iterdir()} == {file.name for file in hidden.iterdir()} != set()
        assert world.record(action).delivery == "done" and not world.delivered
