import pytest

from kiosk.outcomes import Code, StepFailed
from kiosk.scanner import devices
from kiosk.scanner.model import Device

FUJITSU = Device("fujitsu:libusb:001:009", "FUJITSU", "fi-7160", "scanner")
WEBCAM = Device("v4l:/dev/video0", "Noname", "Integrated Camera", "virtual device")
BY_ESCL = Device("escl:https://printer.example:443", "HP", "LaserJet M428", "platen")
BY_AIRSCAN = Device("airscan:e0:HP LaserJet", "eSCL", "HP LaserJet_M428 series", "ip=192.0.2.7")
DESK_1 = Device("airscan:e1:Desk 1", "eSCL", "Desk 1", "ip=192.0.2.1, 2001:db8::1")
DESK_1_BY_ESCL = Device("escl:http://192.0.2.1:80", "Canon", "R40", "adf")
DESK_12 = Device("airscan:e0:Desk 12", "eSCL", "Desk 12", "ip=192.0.2.12")
SAME_MODEL_ELSEWHERE = Device("escl:http://192.0.2.9:80", "HP", "LaserJet M428", "platen")


@pytest.mark.parametrize(
    ("listed", "wanted", "chosen"),
    [
        ([WEBCAM, FUJITSU], None, FUJITSU),
        ([BY_ESCL, FUJITSU], "FI-71", FUJITSU),
        ([BY_ESCL, FUJITSU], "fujitsu:libusb:001:004", FUJITSU),
        ([DESK_12, DESK_1], "airscan:e0:Desk 1", DESK_1),
        ([DESK_12, DESK_1], "desk 1", DESK_1),
    ],
)
def test_the_scanner_is_found_whatever_its_address_or_number_is_now(listed, wanted, chosen):
    assert devices.choose(listed, wanted) == chosen


@pytest.mark.parametrize(
    ("listed", "wanted", "chosen"),
    [
        ([BY_ESCL, BY_AIRSCAN], None, BY_AIRSCAN),
        ([BY_ESCL, BY_AIRSCAN], "M428", BY_AIRSCAN),
        ([BY_ESCL, BY_AIRSCAN], BY_ESCL.name, BY_AIRSCAN),
        ([DESK_1_BY_ESCL, DESK_12, DESK_1], DESK_1_BY_ESCL.name, DESK_1),
        ([DESK_12, DESK_1], DESK_1_BY_ESCL.name, DESK_1),
        ([SAME_MODEL_ELSEWHERE, BY_AIRSCAN], SAME_MODEL_ELSEWHERE.name, SAME_MODEL_ELSEWHERE),
        ([BY_ESCL], None, BY_ESCL),
    ],
)
def test_airscan_takes_the_place_of_escl_for_the_same_machine_only(listed, wanted, chosen):
    assert devices.choose(listed, wanted) == chosen


@pytest.mark.parametrize(
    ("listed", "wanted", "says"),
    [
        ([WEBCAM], None, "No scanner"),
        ([FUJITSU], "Canon", "'Canon'"),
        ([BY_ESCL, FUJITSU], None, "scanner.device"),
        ([SAME_MODEL_ELSEWHERE, BY_AIRSCAN], None, "scanner.device"),
        ([DESK_12], "airscan:e0:Desk 1", "No scanner"),
        ([DESK_12], "airscan:e0", "No scanner"),
        ([DESK_12], "Desk 1", "No scanner"),
        ([DESK_12], DESK_1_BY_ESCL.name, "No scanner"),
    ],
)
def test_no_scanner_is_guessed(listed, wanted, says):
    with pytest.raises(StepFailed, match=says) as failure:
        devices.choose(listed, wanted)
    assert failure.value.code is Code.NO_SCANNER


@pytest.mark.parametrize("own", [FUJITSU, DESK_1])
def test_another_desks_scanner_does_not_stand_in_for_one_that_is_off(own):
    assert devices.choose([DESK_12, own], None, earlier=own) == own
    with pytest.raises(StepFailed, match="another desk's"):
        devices.choose([DESK_12], None, earlier=own)


def test_setup_is_offered_each_scanner_once():
    assert devices.scanners([DESK_1_BY_ESCL, WEBCAM, FUJITSU, DESK_1]) == [FUJITSU, DESK_1]
