"""Making users' text stay text in Markdown, both CommonMark's and Discord's."""

import re

_INLINE = re.compile(r"[\\`*_\[\]<>|~#&@]|:(?=//|[\w+-]+:)")
_LIST_OR_RULE = re.compile(r"^(\d*)([-+=.)])")


def escape(text: str) -> str:
    """The text on one line, with nothing in it read as markup."""
    inline = _INLINE.sub(r"\\\g<0>", " ".join(text.split()))
    return _LIST_OR_RULE.sub(r"\1\\\2", inline)
