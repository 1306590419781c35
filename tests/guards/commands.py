"""Who may send each command, written from the rules of the table and not from the code.

A body names the owner's character, and whatever else is the owner's. Its required fields are filled
in by name from `USUAL`, and `$name` stands for one of the company's ids.
"""

import json

from hearthtable.games import all_games
from hearthtable.table.commands import commands_of
from tests.burning_wheel.test_imports import CHARRED

GM, OWNER, ANY_SEAT = {"gm"}, {"gm", "owner"}, {"gm", "owner", "other"}


def _table(gm, owner, any_seat):
    groups = ((gm, GM), (owner, OWNER), (any_seat, ANY_SEAT))
    return {name: may for names, may in groups for name in names.split()}


_SHARED = _table(
    gm="""answer_return reissue_link revoke_seat add_screen new_invite rename_campaign skip_prompt
    cancel_move start_session end_session prepare_scene discard_scene start_scene describe_scene
    end_scene set_present set_hidden remove_person set_pitch pin_page
    take_down_handout set_gm_note set_side describe_npc
    reveal_want reveal_all move_scene add_clock change_clock remove_clock bring_adventure
    set_setting show_on_tv pair_screen answer_knocks name_version play_version load_version
    remove_version reword_remark pool_playtest remove_playtest""",
    owner="""answer set_absent release_character rename share_page show_handout take_back_handout
    delete_page undelete_page
    erase_page set_picture set_emblem remove_remark""",
    any_seat="""write answer_whisper put_away_whisper tick_clock
    undo note free_roll type_faces stop_typing claim_character set_paused add_boundary
    remove_boundary write_page open_summary put_away_handout confused answer_questions""",
)

MAY_SEND = {
    "shards": _SHARED
    | _table(
        gm="""award_plot_point interrupt attack harm heal call_rest set_holy_ground set_night
        set_house_rule set_invokes reveal_aspect reveal_fact strengthen strain set_strings
        set_tested remove_relationship add_npc set_rank wield set_value set_doom set_on_map set_fate
        add_power change_power remove_power give_boon remove_boon give_stunt remove_stunt make_map
        end_adventure nominate_npc tidy_map load_homebrew remove_homebrew set_additions
        add_one_off remove_one_off keep_one_off
        catch_up drop_map_steps
        rewrite_passage restore_passage write_cover
        edit_manuscript discard_manuscript put_in_play take_out_of_play
        set_own_threat_dice group_attack start_fight end_round end_fight party_flees
        set_weakness reveal_weakness set_warps write_foe_move remove_foe_move add_foe build_fight
        stage_finale save_foe remove_saved_foe""",
        owner="""draft_roll adjust_draft roll ask_held_question settle_debt demand clear_condition
        check_death_box use end_boon pick_partner set_barrier use_shard put_away_shard give_shards
        take_shards buy_surge buy_aspect add_aspect edit_aspect remove_aspect relate name_power
        start_remake take_downtime take_advance help set_own_session_die""",
        any_seat="""cancel_draft make_character edit_build suggest_build discard_build finish_build
        move_on_map""",
    ),
    "burning-wheel": _SHARED
    | _table(
        gm="""start_conflict place_in_conflict adjust_member set_body hand_back_script
        reveal_actions forget_action resolve_actions end_conflict
        create_npc set_derived lift_tax set_gone call_test award_test give_award
        decide_nomination close_vote plan_instruction drop_instruction plan_downtime pass_downtime
        excuse_voter pass_hours""",
        owner="""write_stakes face_opponent make_case write_script
        write_abilities discard_import edit_ability remove_ability edit_sheet add_entry
        edit_entry remove_entry start_test start_versus will_to_live adjust_test roll_test help
        withdraw_help take_wound shrug_it_off grit_your_teeth minor_epiphany divine_aura
        end_aura treat_wound heal_wound set_practice drop_practice close_trait_vote
        add_spell copy_spell edit_spell remove_spell cast_spell sustain_spell drop_spell
        rest_from_tax
        add_weapon add_armor copy_gear edit_weapon edit_armor
        remove_gear start_attack""",
        any_seat="""create_character keep_draft correct_draft discard_draft import_character
        nominate vote propose_trait vote_on_trait""",
    ),
}

USUAL = {
    **dict.fromkeys(("character", "who"), "$mine"),
    **dict.fromkeys(("target", "partner", "to", "other"), "$theirs"),
    **dict.fromkeys(("npc", "holder", "against"), "$npc"),
    **dict.fromkeys(("name", "text", "goal"), "Words"),
    **dict.fromkeys(("hidden", "absent", "paused", "allow", "kept", "up", "holy", "on"), True),
    **dict.fromkeys(("shown", "tested", "on_map", "gone", "grant", "own"), True),
    **dict.fromkeys(("amount", "count", "strings", "value", "doom", "x", "y"), 1),
    "present": False,
    "formula": "2d6",
    "faces": [1],
    "typing": "t1",
    "code": "1234",
    "devices": ["d1"],
    "move": "ear",
    "draft": "d1",
    "condition": "angry",
    "rule": "miss_marks_xp",
    "fact": "threat",
    "rank": "major",
    "difficulty": "fight",
    "fate": "dead",
    "side": "ally",
    "whisper": "w1",
    "adventure": "lake",
    "stunt": "quick-healing",
    "feature": "golden-headband",
    "action": "golden-headband.2",
    "advance": "step-stat",
    "choice": "accept",
    "ability": "Boating",
    "abilities": "Sword B3",
    "award": "mvp",
    "agree": True,
    "days": 7,
    "teacher": "$theirs",
    "student": "$mine",
    "ob": 2,
    "hours": 1,
    "gear": "$weapon",
    "passage": "rolling.roll",
}

_PLAYTEST = {"hearthtable": "playtest", "format": 4, "game": "shards", "table": "another"}
_PLAYTEST |= {"as_of": 1, "players": 1, "sessions": 1, "versions": [], "rolls": [], "remarks": []}

PARTICULAR = {
    "write": {"everyone": True},
    "add_boundary": {"kind": "line"},
    "set_picture": {"on": "$mine"},
    "set_emblem": {"figure": "beast"},
    "set_setting": {"scene": "$scene", "place": "cave"},
    "show_handout": {"page": "$page", "everyone": True},
    "open_summary": {"session": 1},
    "answer_questions": {"session": 1, "fun": {"text": "Words"}},
    "confused": {"text": "Words"},
    "load_version": {"text": 'hearthtable = "homebrew"'},
    "pool_playtest": {"text": json.dumps(_PLAYTEST)},
    "write_page": {"title": "Words"},
    "add_aspect": {"on": "$mine"},
    "interrupt": {"what": "move"},
    "set_value": {"what": "xp"},
    "remove_stunt": {"stunt": "armor"},
    "create_character": {"name": "Words"},
    "create_npc": {"name": "Words"},
    "import_character": {"text": CHARRED},
    "edit_manuscript": {"of": "stats", "at": ["cold"], "value": "Cunning"},
    **{type: {"of": "stats"} for type in ("discard_manuscript", "put_in_play", "take_out_of_play")},
    "load_homebrew": {"text": "partial = 8"},
    "harm": {"amount": 3},
    "give_boon": {"modifier": 1},
    "make_character": {"playbook": "demon", "ability": "half-demon"},
    "start_conflict": {"first": {"leader": "$mine"}, "second": {"leader": "$npc"}},
    "set_body": {"side": 1, "body": 5},
    "write_script": {"actions": {"1": "Press", "2": "Press", "3": "Press"}},
    "add_entry": {"kind": "trait"},
    "call_test": {"who": ["$theirs"], "ability": "Read", "ob": 2},
    "help": {"prompt": "$their_prompt", "ability": "Will", "effect": "armor.1"},
    "withdraw_help": {"who": "$npc"},
    "set_practice": {"cycle": 30, "hours": 2},
    "drop_practice": {"ability": "Mending"},
    "plan_instruction": {"teaches_with": "Will"},
    "propose_trait": {"text": "Bold"},
    "edit_armor": {"gear": "$armor"},
    "copy_spell": {"spell": "$their_spell"},
    "add_armor": {"dice": 3, "covers": ["torso"]},
    "take_wound": {"severity": "light"},
}


def _named(value, ids):
    if isinstance(value, dict):
        return {name: _named(part, ids) for name, part in value.items()}
    if isinstance(value, list):
        return [_named(part, ids) for part in value]
    return ids[value[1:]] if isinstance(value, str) and value.startswith("$") else value


def body_of(company, type):
    fields = commands_of(all_games()[company.game])[type].model_fields
    usual = {name: USUAL.get(name, f"${name}") for name in fields if fields[name].is_required()}
    body = usual | PARTICULAR.get(type, {}) | {"type": type}
    return {name: _named(body[name], company.ids) for name in body if name in fields}
