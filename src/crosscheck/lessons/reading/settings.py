"""What a document's language setting says about its numbers."""

import re
from collections.abc import Mapping
from typing import Any

_COMMA_LANGUAGES = (
    "af az be bg bs ca cs da de el es et eu fi fr gl hr hu hy id is it ka kk lt lv mk nb nl nn no pl pt ro ru"
    " sk sl sq sr sv tr uk vi"
)


def language(settings: Mapping[str, Any]) -> str:
    setting = settings.get("lang", settings.get("language"))
    if setting is False:  # YAML reads Norwegian as false
        return "no"
    return setting if isinstance(setting, str) and re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", setting) else ""


def uses_decimal_comma(tag: str) -> bool:
    return re.split(r"[-_]", tag.lower())[0] in _COMMA_LANGUAGES.split()
