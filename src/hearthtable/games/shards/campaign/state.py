"""The campaign's own parts of the state. The game's `state` imports this, never the reverse."""

from hearthtable.kernel.model import Model
from hearthtable.kernel.prompts import Prompt

PROMPTS: tuple[type[Prompt], ...] = ()


class CampaignAside(Model):
    """`state.aside.campaign`, which is outside undo."""


class Progress(Model):
    """`state.progress`."""
