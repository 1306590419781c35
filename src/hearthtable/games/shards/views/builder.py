"""The builder's page: one step of a seat's half-made character."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from hearthtable.games.shards.aliases import Sight
from hearthtable.games.shards.builder.new_character import (
    DiscardBuild,
    EditBuild,
    FinishBuild,
    SuggestBuild,
)
from hearthtable.games.shards.builder.picks import FeatureForm
from hearthtable.games.shards.builder.plain_words import (
    how_rolled,
    powers_named,
    temperament,
    worth,
)
from hearthtable.games.shards.builder.remake import remake_terms, require_remake
from hearthtable.games.shards.builder.sketch import NEW, Build, Sketch, Step, build_of, open_builds
from hearthtable.games.shards.content import Content
from hearthtable.games.shards.content.effects import GrantPowers
from hearthtable.games.shards.content.schema import Feature, Playbook
from hearthtable.games.shards.content.words import STATS, TAG_NAMES, Die, Stat, Tag
from hearthtable.games.shards.dice.ladder import step_up
from hearthtable.games.shards.moves.plain_odds import success, takes_higher
from hearthtable.games.shards.sheet.people import Character
from hearthtable.games.shards.views.badges import badge
from hearthtable.kernel.documents.model import Document
from hearthtable.kernel.offers import Blank, Choice, Offer, offered, one_of
from hearthtable.kernel.refusal import Refusal

STEP_NAMES: dict[Step, str] = {
    "playbook": "Playbook",
    "stats": "Stats",
    "ability": "Ability",
    "powers": "Powers",
    "stunt": "Stunt",
    "details": "Stunt details",
    "aspects": "Name and Aspects",
    "review": "Review",
}

Page = tuple[list[Blank], Document]


def _playbook(sketch: Sketch) -> Page:
    def card(book: Playbook) -> Document:
        moves = sketch.content.moves_for(book.id)
        helped = dict.fromkeys(move for band in book.track for move in band.moves)
        return {
            **badge(book),
            "text": book.text,
            "label": sketch.content.label(book),
            "abilities": [ability.name for ability in book.abilities],
            "surges": book.surges,
            "surge": book.surge,
            "limit": book.damage_limit,
            "fierce_at": [moves[id].short_name for id in helped if id in moves],
            "own_moves": [move.name for move in moves.values() if move.playbook],
        }

    choices = (Choice(book.id, book.name) for book in sketch.playbooks)
    blank = one_of("playbook", "Playbook", choices, sketch.playbook.id)
    return [blank], {"cards": {book.id: card(book) for book in sketch.playbooks}}


def _stat_dice(content: Content, stats: Mapping[Stat, Die]) -> list[Document]:
    return [{"name": content.stat_name(stat), "die": stats[stat]} for stat in STATS]


def _stats(sketch: Sketch) -> Page:
    arrays = [{stat: getattr(array, stat) for stat in STATS} for array in sketch.playbook.arrays]
    labels = (
        ", ".join(f"{sketch.content.stat_name(stat)} d{die}" for stat, die in a.items())
        for a in arrays
    )
    choices = (Choice(place, label) for place, label in enumerate(labels))
    dice = sorted({die for array in arrays for die in array.values()})
    return [one_of("array", "Stats", choices, sketch.array)], {
        "cards": [
            temperament(sketch.content, sketch.playbook.id, a)
            | {"stats": _stat_dice(sketch.content, a)}
            for a in arrays
        ],
        "odds": [{"die": d, "shares": sketch.odds(d).shares()} for d in dice],
    }


def _power_odds(sketch: Sketch, die: Die, tag: Tag) -> Document:
    stats = sketch.model.stats.values()
    odds = {s: (sketch.odds(s), sketch.odds(s, die, tag)) for s in (min(stats), max(stats))}
    return {
        "die": die,
        "tag": TAG_NAMES[tag],
        "how": how_rolled(tag, takes_higher=takes_higher(sketch.content, sketch.house, tag)),
        "worth": worth([without.miss - helped.miss for without, helped in odds.values()]),
        "odds": [
            {"stat": stat, "without": success(without), "with": success(helped)}
            for stat, (without, helped) in odds.items()
        ],
    }


def _told(sketch: Sketch, feature: Feature) -> Document:
    return {"name": feature.name, "text": sketch.content.retold(feature.text)}


def _feature_card(sketch: Sketch, feature: Feature, obstacle: str | None) -> Document:
    effects = [effect for effect in feature.effects if isinstance(effect, GrantPowers)]
    grants = [grant for effect in effects for grant in effect.powers]
    return {
        "id": feature.id,
        **_told(sketch, feature),
        "obstacle": obstacle,
        "powers": [
            _power_odds(sketch, grant.die, grant.tag)
            | {"name": powers_named(grant.count, grant.origin)}
            for grant in grants
        ],
        "raises_one": any(effect.raise_one for effect in effects),
    }


def _features(sketch: Sketch, field: str) -> Page:
    book = sketch.playbook
    features, obstacles, form = {
        "ability": (book.abilities, sketch.abilities, sketch.ability),
        "stunt": (book.stunts, sketch.stunts, sketch.stunt),
    }[field]
    legal = (Choice(f.id, f.name) for f in features if not obstacles[f.id] or f is form.feature)
    cards = [_feature_card(sketch, feature, obstacles[feature.id]) for feature in features]
    kinds = {(power["die"], power["tag"]): power for card in cards for power in card["powers"]}
    return [one_of(field, field.title(), legal, form.feature.id)], {
        "cards": cards,
        "kinds": [kinds[kind] for kind in sorted(kinds)],
        "given": [_told(sketch, f) for f in book.given if field == "ability"],
    }


def _picks(sketch: Sketch, form: FeatureForm, field: str) -> Page:
    slots = form.wanted.powers
    kinds = dict.fromkeys((slot.die, slot.tag) for slot in slots)
    return form.blanks(field), {
        **_told(sketch, form.feature),
        "groups": [
            *({"at": f"{field}.powers.{n}"} for n in range(len(slots))),
            *({"at": f"{field}.npcs.{n}"} for n in range(form.wanted.npcs)),
        ],
        "kinds": [_power_odds(sketch, die, tag) for die, tag in kinds],
    }


def _aspects(sketch: Sketch) -> Page:
    hints = ["who you are", "what lies behind you", "what gets you into trouble"]
    aspects = [
        Blank(f"aspects.{n}", f"Aspect {n + 1}", "line", text, hint=f"say, {hints[n % len(hints)]}")
        for n, text in enumerate(sketch.aspects())
    ]
    return [Blank("name", "Name", "line", sketch.name), *aspects], {}


def _review(sketch: Sketch) -> Page:
    content, model, raised = sketch.content, sketch.model, sketch.stunt.choices.step_power
    return [], {
        "playbook": content.titled(sketch.playbook),
        "stats": _stat_dice(content, model.stats),
        "temperament": temperament(content, model.playbook, model.stats),
        "features": [_told(sketch, content.features[id]) for id in model.abilities],
        "powers": [
            {
                "name": power.name,
                "text": power.text,
                "die": step_up(power.die) if power.id == raised else power.die,
                "kind": f"{TAG_NAMES[power.tag]}, {power.origin}",
            }
            for power in model.powers.values()
        ],
        "aspects": [aspect for aspect in sketch.aspects() if aspect],
        "picks": [*sketch.ability.notes(), *sketch.stunt.notes()],
    }


_PAGES: dict[Step, Callable[[Sketch], Page]] = {
    "playbook": _playbook,
    "stats": _stats,
    "ability": lambda sketch: _features(sketch, "ability"),
    "powers": lambda sketch: _picks(sketch, sketch.ability, "ability_picks"),
    "stunt": lambda sketch: _features(sketch, "stunt"),
    "details": lambda sketch: _picks(sketch, sketch.stunt, "stunt_picks"),
    "aspects": _aspects,
    "review": _review,
}


def _why_not_remade(sight: Sight, character: Character) -> str | None:
    try:
        require_remake(sight, character)
    except Refusal as refusal:
        return refusal.message
    return None


def _finish(sight: Sight, sketch: Sketch) -> Offer | None:
    if sketch.remade is None:
        return sight.offer("Join the story", FinishBuild, of=NEW)
    terms = remake_terms(sight, sketch.remade)
    return sight.offer("Spend the advance", FinishBuild, confirm=terms, of=sketch.build.of)


def _builder(sight: Sight, build: Build) -> Document:
    sketch, offer = Sketch(sight, build), partial(sight.offer, of=build.of)
    steps, lacks = sketch.steps(), sketch.missing()
    step = build.step if build.step in steps else "review"
    blanks, shown = _PAGES[step](sketch)
    onward = offer(
        "Next",
        EditBuild,
        # A step may be left unfinished. The review says what is missing.
        *(replace(blank, required=False) for blank in blanks),
        on_change={"type": "edit_build", "of": build.of},
        step=step,
        onward=True,
    )
    loses = ["What you have chosen and written so far is thrown away."]
    discard = "Give up the remake" if build.remakes else "Start again"
    return {
        "step": step,
        "name": sketch.name,
        "playbook": badge(sketch.playbook),
        "remaking": sketch.remade is not None,
        "why_not": sketch.remade and _why_not_remade(sight, sketch.remade),
        "steps": [
            {"id": id, "name": STEP_NAMES[id], "go": offer(STEP_NAMES[id], EditBuild, step=id)}
            for id in steps
        ],
        "shown": shown,
        "next": onward if step != "review" else None,
        "missing": [
            {"text": lack, "go": offer(lack, EditBuild, step=id)} for id, lack in lacks.items()
        ],
        "finish": _finish(sight, sketch) if step == "review" else None,
        "suggest": offer("Suggest what is empty", SuggestBuild, what="step")
        if step in lacks
        else None,
        "shortcuts": offered(
            offer("Suggest another", SuggestBuild, what="anew", confirm=loses)
            if step == "review" and not lacks
            else offer("In a hurry? Finish it for me", SuggestBuild, what="rest"),
            offer(discard, DiscardBuild, confirm=loses, style="danger"),
        ),
    }


def builder_section(sight: Sight) -> Document | None:
    """The build in focus or last worked on. A remake has the new character beside it, as `new`."""
    if sight.actor.role == "screen":
        return None
    builds = open_builds(sight)
    build = builds.get(sight.focus) or build_of(sight)
    new = _builder(sight, builds[NEW]) if build.remakes else None
    return _builder(sight, build) | {"new": new}
