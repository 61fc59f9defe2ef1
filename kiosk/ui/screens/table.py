"""Which screen shows which view."""

from typing import Any

from kiosk.steps.collect_signature import Reading, Signing, Welcome
from kiosk.steps.scan_views import Feeding, Finishing, LoadPaper, Problem, Review, TurnOver
from kiosk.steps.screens import Closing, Idle, Why, Working
from kiosk.ui.screen import Screen
from kiosk.ui.screens.closing import ClosingScreen
from kiosk.ui.screens.feeding import FeedingScreen
from kiosk.ui.screens.idle import IdleScreen, Unconfigured, UnconfiguredScreen
from kiosk.ui.screens.load_paper import LoadPaperScreen, TurnOverScreen
from kiosk.ui.screens.options import OptionsScreen, Preferences
from kiosk.ui.screens.pin import AskPin, PinScreen
from kiosk.ui.screens.problem import ProblemScreen
from kiosk.ui.screens.reading import ReadingScreen
from kiosk.ui.screens.review import ReviewScreen
from kiosk.ui.screens.signing import SigningScreen
from kiosk.ui.screens.staff import Overview, Preview, PreviewScreen, StaffScreen, TouchTest, TouchTestScreen
from kiosk.ui.screens.time_out import Countdown, TimeOutScreen
from kiosk.ui.screens.welcome import WelcomeScreen
from kiosk.ui.screens.why import WhyScreen
from kiosk.ui.screens.working import FinishingScreen, WorkingScreen

SCREENS: dict[type, type[Screen[Any]]] = {
    Idle: IdleScreen,
    Unconfigured: UnconfiguredScreen,
    Working: WorkingScreen,
    Why: WhyScreen,
    Closing: ClosingScreen,
    Countdown: TimeOutScreen,
    Preferences: OptionsScreen,
    Welcome: WelcomeScreen,
    Reading: ReadingScreen,
    Signing: SigningScreen,
    LoadPaper: LoadPaperScreen,
    TurnOver: TurnOverScreen,
    Feeding: FeedingScreen,
    Finishing: FinishingScreen,
    Problem: ProblemScreen,
    Review: ReviewScreen,
    AskPin: PinScreen,
    Overview: StaffScreen,
    Preview: PreviewScreen,
    TouchTest: TouchTestScreen,
}
