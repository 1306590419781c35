"""All that Burning Wheel draws, with the words that suggest each."""

from hearthtable.games.burning_wheel.art import arms, heads, indoors, outdoors
from hearthtable.kernel.art.catalogue import Art, Figure, Place
from hearthtable.kernel.art.common import CREATURES, WILDS

ART = Art(
    figures={
        "arms": Figure("Arms", arms.arms, whole=True, motif=arms.ordinary_of),
        "soldier": Figure(
            "Soldier",
            heads.soldier,
            "soldier knight guard captain sergeant mercenary watchman warrior",
        ),
        "rogue": Figure(
            "Rogue",
            heads.rogue,
            "rogue bandit thief thieves outlaw assassin smuggler spy cultist witch sorcerer",
        ),
        "noble": Figure(
            "Noble",
            heads.noble,
            "noble king queen prince princess duke duchess baron count lord lady reeve",
        ),
        "orc": Figure("Orc", heads.orc, "orc goblin troll ogre giant demon"),
        **CREATURES,
    },
    places={
        "keep": Place(
            "Keep", outdoors.keep, "firelight", "keep castle fortress fort tower siege citadel gate"
        ),
        "river": Place(
            "River", outdoors.river, "storm", "ford river bridge ferry crossing mill lake marsh"
        ),
        "town": Place(
            "Town", outdoors.town, "dusk", "town city village market street square alley fair"
        ),
        "road": Place(
            "Road",
            outdoors.road,
            "dawn",
            "road moor pass mountain hill journey crossroad field battle",
        ),
        "forest": Place(
            "Forest", outdoors.forest, "day", "forest wood grove tree hunt glade ambush"
        ),
        "harbour": Place(
            "Harbour",
            outdoors.harbour,
            "dawn",
            "harbour harbor port dock quay ship sea coast tide customs",
        ),
        "ruins": Place(
            "Ruins", outdoors.ruins, "storm", "ruin ruined abbey graveyard churchyard grave funeral"
        ),
        "hall": Place(
            "Hall",
            indoors.hall,
            "firelight",
            "hall court throne palace council church chapel temple trial feast",
        ),
        "tavern": Place(
            "Tavern",
            indoors.tavern,
            "firelight",
            "tavern inn alehouse house home kitchen room supper",
        ),
        "crypt": Place(
            "Crypt",
            indoors.crypt,
            "night",
            "crypt dungeon tomb cellar vault prison cell catacomb sewer",
        ),
        **WILDS,
    },
    friend="arms",
    foe="soldier",
    ground=arms.shield,
)
