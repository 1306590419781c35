"""Wounds, their thresholds, and what has been recovered."""

from hearthtable.games.burning_wheel.dice.shades import Shade, on_scale
from hearthtable.games.burning_wheel.imports.contents import (
    Contents,
    FileShade,
    Foreign,
    Word,
    parse,
)
from hearthtable.games.burning_wheel.imports.foundry.items import read_number
from hearthtable.games.burning_wheel.sheet.sheet import (
    MOST_WOUNDS,
    SEVERITIES,
    Severity,
    Small,
    Wound,
)
from hearthtable.games.burning_wheel.sheet.wounds import WOUND_DICE, grittable, penalty
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.refusal import Malformed


class _Box(Foreign):
    amount: Small = 0
    threshold: Word = "bruise"


class _Shaded(Foreign):
    shade: FileShade | None = None


class _Recovery(Foreign):
    woundRecovery1: Small = 0
    woundRecovery2: Small = 0
    woundRecovery3: Small = 0
    shrugging: bool = False
    gritting: bool = False


def _shade_of(ptgs: Document, key: str) -> Shade | None:
    return parse(_Shaded, {"shade": ptgs.get(key)}, f"system.ptgs.{key}: ").shade


def read_wounds(contents: Contents, ptgs: Document) -> None:
    sheet = contents.sheet
    taken: list[Severity] = []
    starts: dict[str, int | None] = {}
    for damage in range(1, 17):
        box = parse(_Box, ptgs.get(f"wound{damage}") or {}, f"system.ptgs.wound{damage}: ")
        starts.setdefault(box.threshold, damage)
        severity = next((s for s in SEVERITIES if s == box.threshold), None)
        if severity:
            taken += [severity] * box.amount
        elif box.amount:
            contents.left_out.append(f"{box.amount} × B{damage}, which the file rates as no wound.")
    for severity in SEVERITIES:
        short = severity[:2]
        taken += [severity] * (read_number(ptgs.get(f"{short}Taken"), f"ptgs.{short}Taken") or 0)
        if least := read_number(ptgs.get(f"{short}Thresh"), f"ptgs.{short}Thresh"):
            # The mortal wound's shade is stored under the name that once served all six.
            own = _shade_of(ptgs, f"{short}Shade")
            shade = own or (_shade_of(ptgs, "woundShade") if severity == "mortal" else None)
            starts[severity] = on_scale(shade or "black", least)
    if len(taken) > MOST_WOUNDS:
        raise Malformed("bad_file", f"system.ptgs: a sheet holds at most {MOST_WOUNDS} wounds.")
    sheet.wounds = {f"w{n}": Wound(id=f"w{n}", severity=s) for n, s in enumerate(taken)}
    thresholds = [least for severity in SEVERITIES if (least := starts.get(severity))]
    if len(thresholds) < len(SEVERITIES) or thresholds != sorted(thresholds) or thresholds[-1] > 99:
        contents.to_check.append(
            "The file has no full set of wound thresholds: they follow the stats."
        )
    elif thresholds != sheet.thresholds():
        sheet.set_thresholds = thresholds
        contents.to_check.append(
            "The wound thresholds are the file’s, and will not follow the stats."
        )
    _recover(contents, contents.read(_Recovery, ptgs, "system.ptgs: "))


def _recover(contents: Contents, recovery: _Recovery) -> None:
    sheet = contents.sheet
    dice = recovery.woundRecovery1 + recovery.woundRecovery2 + recovery.woundRecovery3
    if dice:
        contents.to_check.append(f"{dice}D recovered: the file does not say from which wounds.")
    for wound in sheet.wounds.values():
        if wound.severity != "mortal":
            wound.recovered = min(dice, WOUND_DICE[wound.severity])
            dice -= wound.recovered
    sheet.shrugging = recovery.shrugging and bool(penalty(sheet).ob)
    if recovery.gritting:
        if light := grittable(sheet):
            sheet.wounds[light[0]].gritted = True
        else:
            contents.left_out.append("Gritted teeth, since no light wound is costing a die.")
