"""What a document's language setting says about its numbers."""

import re
from collections.abc import Mapping
from typing import Any

_COMMA_LANGUAGES = (
    "af az be bg bs ca cs da de el es et eu fi fr gl hr hu hy id is it ka kk lt lv mk nb nl nn no pl pt ro ru"
    " sk sl sq sr sv tr uk vi"
)


def uses_decimal_comma(settings: Mapping[str, Any]) -> bool:
    setting = settings.get("lang", settings.get("language"))
    code = "no" if setting is False else str(setting).lower()  # YAML reads Norwegian as false
    return re.split(r"[-_]", code)[0] in _COMMA_LANGUAGES.split()
