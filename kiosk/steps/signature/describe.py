"""describe_document: tells the agent a document's places and fields, with nobody at the screen."""

import asyncio
import shutil

from kiosk.api import Code, Phrase, Result, Step, StepFailed, Subject, Wording
from kiosk.steps.signature.arguments import DescribeArguments
from kiosk.steps.signature.original import fetch_original, work_folder
from kiosk.steps.signature.service import SignatureService


class DescribeDocument(Step[DescribeArguments]):
    description = (
        "Look at a document before you propose collect_signature. Nobody at the desk is asked anything. Reports its "
        "pages, its open places for signatures and initials (id, page, label), and the fields that can still be "
        "filled in (name, label, type, page, required, filled, choices). It never reports what the fields hold. If "
        "it reports next_skip_fields, there are more fields: propose it again with that number as skip_fields."
    )
    wording = Wording(noun="description", name=Phrase("Description"))
    service_type = SignatureService
    needs_screen = False
    arguments = DescribeArguments

    @classmethod
    def subject(cls, args: DescribeArguments) -> Subject:
        return Subject(document=args.document_id)

    async def run(self) -> Result:
        try:
            original = await fetch_original(self)
            if original.file is None:
                reason = "This station has no document source, so it can describe only an earlier record."
                raise StepFailed(Code.DOCUMENT_UNAVAILABLE, reason)
            signing = self.environment.service(SignatureService).signing
            return Result(await signing.describe(original.file, original.name, self.args.skip_fields))
        finally:
            await asyncio.to_thread(shutil.rmtree, work_folder(self.folder), ignore_errors=True)
