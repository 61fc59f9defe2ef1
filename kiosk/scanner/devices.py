"""Picks the station's scanner from those that SANE lists. An unlisted device is never picked."""

import ipaddress
import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from kiosk.outcomes import Code, quoted
from kiosk.scanner.model import Device, ScanFault

_NOT_SCANNERS = re.compile(r"(v4l|gphoto2|qcam|dc2\d+):")
# These change on replugging, and with the order in which sane-airscan discovers devices.
_USB_ADDRESS = re.compile(r"usb:\d+:\d+|bus\d+;dev\d+")
_DISCOVERY_NUMBER = re.compile(r"^airscan:[ew][0-9a-f]+\b")


def scanners(listed: Sequence[Device]) -> list[Device]:
    """Without webcams, and without the `escl` name of a device that `airscan` offers too."""
    return [device for device in listed if not (_NOT_SCANNERS.match(device.name) or _by_airscan(device, listed))]


def choose(listed: Sequence[Device], wanted: str | None, earlier: Device | None = None) -> Device:
    """`wanted` is `scanner.device`; `earlier` is the scanner that this station has been using."""
    if wanted:
        matches = [_by_airscan(device, listed) or device for device in _matching(listed, wanted)]
        matches = [device for device in dict.fromkeys(matches) if device in listed]
    else:
        matches = [device for device in scanners(listed) if not (earlier and _may_be_another_desks(device, earlier))]
        if earlier and scanners(listed) and not matches:
            gone = f"The desk's scanner {quoted(earlier.label)} was not found, and any other may be another desk's"
            raise ScanFault(Code.NO_SCANNER, gone, "switch it on, or set scanner.device if it was replaced")
    if not matches:
        cause = f"No scanner matching {quoted(wanted)} was found" if wanted else None
        raise ScanFault(Code.NO_SCANNER, cause)
    if not _one_scanner(matches):
        raise ScanFault(Code.NO_SCANNER, f"The station sees {len(matches)} scanners", "set scanner.device", "an admin")
    return next((device for device in matches if device.driver != "escl"), matches[0])


def _matching(listed: Sequence[Device], wanted: str) -> list[Device]:
    same = [device for device in listed if device.name == wanted]
    if same := same or [device for device in listed if _stable(device.name) == _stable(wanted)]:
        return same
    if wanted.startswith("escl:http"):
        return [Device(wanted, "", "", "")]  # `airscan` may list that address
    if _DISCOVERY_NUMBER.match(wanted):
        return []
    part = re.escape(wanted.casefold())
    whole_number = r"(?!(?<=\d)\d)"  # "Desk 1" is not "Desk 12"
    return [
        device
        for device in listed
        if re.search(part + whole_number * device.on_network, f"{device.label.casefold()} {_stable(device.name)}")
    ]


def _may_be_another_desks(device: Device, earlier: Device) -> bool:
    """While the desk's own scanner is off, the only one left on the network is somebody else's."""
    if device.driver == earlier.driver:
        return device.on_network and _stable(device.name) != _stable(earlier.name)
    return device.on_network and not _same_model(device, earlier)


def _stable(name: str) -> str:
    return _USB_ADDRESS.sub("usb", _DISCOVERY_NUMBER.sub("airscan", name)).casefold()


def _by_airscan(device: Device, listed: Sequence[Device]) -> Device | None:
    """The same machine under sane-airscan, which reports the jams that `escl` calls an empty feeder."""
    if device.driver != "escl":
        return None
    twins = [other for other in listed if other.driver == "airscan"]
    if (address := _escl_address(device)) and any(map(_airscan_addresses, twins)):
        twins = [twin for twin in twins if address in _airscan_addresses(twin)]
        at_this_address = {other.model for other in listed if _escl_address(other) == address}
        if len(twins) == 1 and len(at_this_address) <= 1:
            return twins[0]
    twins = [twin for twin in twins if _same_model(twin, device)]
    return twins[0] if len(twins) == 1 else None


def _escl_address(device: Device) -> str | None:
    try:
        host = urlsplit(device.name.removeprefix("escl:")).hostname or ""
        return "127.0.0.1" if host == "localhost" else str(ipaddress.ip_address(host))
    except ValueError:
        return None


def _airscan_addresses(device: Device) -> list[str]:
    return re.split(r",\s*", device.kind.removeprefix("ip=")) if device.kind.startswith("ip=") else []


def _same_model(one: Device, other: Device) -> bool:
    """Each driver spells a model a little differently."""
    shorter, longer = sorted((re.sub(r"[\W_]|series", "", d.model.casefold()) for d in (one, other)), key=len)
    return bool(shorter) and shorter in longer


def _one_scanner(devices: Sequence[Device]) -> bool:
    """Several drivers often offer the same machine. An `escl` name that is left beside `airscan` is another one."""
    drivers = {device.driver.replace("escl", "airscan") for device in devices}
    return len(drivers) == len(devices) and all(_same_model(devices[0], device) for device in devices[1:])
