"""Physical dice. When typed faces run out, the command waits and the next face is asked for."""

from typing import Any, Literal

from hearthtable.kernel.commands import SeatCommand
from hearthtable.kernel.dice import Faces
from hearthtable.kernel.model import Document, Id
from hearthtable.kernel.offers import Blank
from hearthtable.kernel.play import Play
from hearthtable.kernel.refusal import Refusal
from hearthtable.kernel.sight import Sight

KEYPAD_SIDES = 20


class TypeFaces(SeatCommand):
    """Give the next faces of your physical dice."""

    type: Literal["type_faces"] = "type_faces"
    typing: Id
    faces: Faces

    def check(self, sight: Sight[Any]) -> None:
        waiting = sight.state.aside.typing.get(sight.actor.seat)
        if waiting is None or waiting.id != self.typing:
            raise Refusal("stale_prompt", "That die is no longer being asked for.")

    def resumed(self, play: Play[Any]) -> Document:
        """The waiting command with these faces added, to be run again from its start."""
        self.admit(play)
        command: Document = play.state.aside.typing[play.actor.seat].command
        earlier = command.get("faces")
        return {**command, "faces": [*(earlier if isinstance(earlier, list) else []), *self.faces]}


class StopTyping(SeatCommand):
    """Give up a roll whose physical dice are still being typed in."""

    type: Literal["stop_typing"] = "stop_typing"
    while_paused = True

    def run(self, play: Play[Any]) -> None:
        play.state.aside.typing.pop(play.actor.seat, None)


def typing_section(sight: Sight[Any]) -> Document | None:
    waiting = sight.state.aside.typing.get(sight.actor.seat)
    if waiting is None:
        return None
    keys = range(1, waiting.sides + 1) if waiting.sides <= KEYPAD_SIDES else ()
    faces = Blank("faces", "Faces", hint="One or several, such as 4 2 6")
    return {
        "id": waiting.id,
        "sides": waiting.sides,
        "label": waiting.label,
        "so_far": waiting.command.get("faces"),
        "keypad": [sight.offer(str(n), TypeFaces, typing=waiting.id, faces=[n]) for n in keys],
        "several": sight.offer("Enter", TypeFaces, faces, typing=waiting.id),
        "stop": sight.offer("Cancel", StopTyping),
    }
