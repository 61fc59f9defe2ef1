"""The arguments of collect_signature and describe_document. The model reads their descriptions."""

from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from kiosk.api import Arguments, ScreenlessArguments
from kiosk.outcomes import Json
from kiosk.signing.places.model import PlaceRequest

_WORDS = {"fill": ("all", "required", "none"), "initials": ("every_page",)}
_VALUE: Json = {"anyOf": [{"type": "string"}, {"type": "boolean"}, {"type": "array", "items": {"type": "string"}}]}


class DescribeArguments(ScreenlessArguments):
    document_id: str | None = Field(
        None, max_length=500, description="The document, as the desk's source names it. Give this or from_record."
    )
    from_record: str | None = Field(
        None,
        max_length=500,
        description="The record_id of an earlier signature or scan, to describe that PDF as it now is. Only the "
        "station that made it has it, so also give that outcome's station.",
    )
    skip_fields: int = Field(
        0, ge=0, description="For the further fields of a long form: the next_skip_fields of the last description."
    )

    @model_validator(mode="after")
    def _names_a_document(self) -> Self:
        if not (self.document_id or self.from_record):
            raise ValueError("give document_id or from_record")
        return self


class SignatureArguments(Arguments):
    document_id: str = Field(
        max_length=500,
        description="The document, as the desk's source names it. The person sees this name. With from_record it "
        "is only a name.",
    )
    from_record: str | None = Field(
        None,
        max_length=500,
        description="The record_id of an earlier signature or scan, to sign that PDF. Every signer after the first "
        "needs it, or they sign a separate, empty copy. Also give that outcome's station.",
    )
    signer_name: str | None = Field(
        None, max_length=200, description="The full name of the one person who should sign, first name first."
    )
    places: tuple[str, ...] = Field(
        (),
        description="Where this person signs: ids (or labels that occur once) from describe_document's places. All "
        "are signed in one sitting. If absent, the only place is used, or the person picks one of several.",
    )
    field: str | None = Field(
        None, max_length=500, description="Instead of places: the name of the PDF's signature field to sign."
    )
    anchor: str | None = Field(
        None,
        max_length=500,
        description='Instead of places: the words printed at the signature line, such as "Patient signature". If '
        "several lines have them, the person picks one.",
    )
    initials: Literal["every_page"] | tuple[str, ...] | None = Field(
        None,
        description='"every_page", or the ids of the places of kind "initials" that this person must initial; [] for '
        "none. If absent, the person is offered each empty field for initials, and may leave it.",
    )
    values: dict[str, Any] = Field(
        {},
        description="What you already know, by the field's name from describe_document: text for a text field (like "
        "its example, if it has one, or YYYY-MM-DD if that is a date), true or false for a check box, one of its "
        "choices for a choice (a list if it is multiple). The person sees these and may correct them. Leave out "
        "fields that are dated_on_signing.",
        json_schema_extra={"additionalProperties": _VALUE},
    )
    fill: Literal["all", "required", "none"] | tuple[str, ...] = Field(
        "all",
        description='Which empty fields the person is led through: "all" (the default), "required", "none", or a '
        "list of field names. They cannot sign while a required one of these is empty, so give a list if some "
        "fields are for another signer.",
    )

    @property
    def place_request(self) -> PlaceRequest:
        return PlaceRequest(self.field, self.anchor, self.places, self.initials)

    @classmethod
    def read(cls, args: Any) -> Self:
        if isinstance(args, dict) and args.get("document_id") in (None, ""):  # a record can go by its own id
            args = args | {"document_id": args.get("from_record")}
        return super().read(args)

    @field_validator("places", mode="before")
    @classmethod
    def _one_or_several(cls, places: Any) -> Any:
        return [places] if isinstance(places, str) else places

    @field_validator(*_WORDS, mode="before")
    @classmethod
    def _word_or_list(cls, given: Any, info: ValidationInfo) -> Any:
        words = _WORDS[str(info.field_name)]
        if isinstance(given, list):
            return given
        if (word := str(given).lower().replace(" ", "_")) not in words:
            raise ValueError(f"it must be {', '.join(words)} or a list")
        return word

    @field_validator("values")
    @classmethod
    def _without_nulls(cls, values: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in values.items() if value is not None}
