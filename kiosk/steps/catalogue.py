"""The steps that this product knows."""

from typing import Any

from kiosk.steps.collect_signature import CollectSignature
from kiosk.steps.scan_document import ScanDocument
from kiosk.steps.step import Step

STEPS: dict[str, type[Step[Any]]] = {step.name: step for step in (CollectSignature, ScanDocument)}
