"""All that Jewel Shards draws, with the words that suggest each."""

from hearthtable.games.shards.art import crests, indoors, masks, outdoors
from hearthtable.kernel.art.catalogue import Art, Figure, Place
from hearthtable.kernel.art.common import CREATURES, WILDS

ART = Art(
    figures={
        "crest": Figure("Crest", crests.crest, whole=True, motif=crests.petal_of),
        "demon": Figure("Demon", masks.demon, "demon oni ogre devil fiend imp goblin yokai"),
        "bandit": Figure(
            "Bandit",
            masks.bandit,
            "bandit thief thieves robber thug pirate ninja assassin hunter ronin",
        ),
        "warrior": Figure(
            "Warrior",
            masks.warrior,
            "warrior samurai soldier guard captain general warlord swordsman",
        ),
        "courtier": Figure(
            "Courtier",
            masks.courtier,
            "courtier lady princess queen empress priestess witch bride widow",
        ),
        **CREATURES,
    },
    places={
        "lake": Place("Lake", outdoors.lake, "night", "lake ferry pond water boat marsh swamp"),
        "forest": Place(
            "Forest", outdoors.forest, "day", "forest wood grove tree cedar bamboo thicket ambush"
        ),
        "village": Place(
            "Village", outdoors.village, "dusk", "village town market street festival farm hamlet"
        ),
        "shrine": Place(
            "Shrine", outdoors.shrine, "dusk", "shrine temple monastery pagoda altar torii"
        ),
        "road": Place(
            "Road",
            outdoors.road,
            "day",
            "road mountain pass path trail journey hill field crossroad",
        ),
        "bridge": Place("Bridge", outdoors.bridge, "dawn", "bridge river stream ford crossing"),
        "castle": Place(
            "Castle", outdoors.castle, "dusk", "castle palace fortress fort tower gate court throne"
        ),
        "graves": Place(
            "Graves",
            outdoors.graves,
            "night",
            "grave graveyard cemetery tomb battlefield ruin funeral",
        ),
        "shore": Place(
            "Shore",
            outdoors.shore,
            "dawn",
            "shore sea coast beach island ship harbour harbor cliff wave",
        ),
        "house": Place(
            "House",
            indoors.house,
            "night",
            "house inn teahouse room home hall supper tea feast bath",
        ),
        **WILDS,
    },
    friend="crest",
    foe="demon",
)
