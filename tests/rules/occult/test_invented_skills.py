"""Ten skills of the genre, thought up with no regard for the vocabulary.

Four fit as they are, and three more with a counter to keep a figure in. Three do not fit: making a foe attack
its own side, sealing a foe's curses, and dragging a foe from the rear to the front.
"""

from tests.support.occult import act, asked, encounter, foe, hero, hit, idle, on, play, skill, swing


def duel(own, *more, against=(), **keys):
    return encounter(hero("A", skills=[own["name"]], **keys), foe("X", **dict(against)), skills=[own, *more])


def test_half_of_a_curse_goes_back_to_its_caster():
    rebound = skill("Rebound", on("hurt", "damage", "damage/2", to="other", only_if="curse"))
    scene = duel(rebound, against={"essence": 2, "skills": ["Feast"]})
    assert play(scene, idle("A"), swing("X", "A", 5, "Feast"), idle("A"), swing("X", "A", 5)).state.hp == [
        26,
        36,
    ]


def test_a_doll_leaves_its_holder_standing_once():
    saves = on("taking_damage", "less_damage", "damage-hp+1", only_if="damage >= hp")
    scene = duel(skill("Doll", saves, item=True, uses=1, use="automatic"), hp=5)
    blow = [*idle("A"), *swing("X", "A", 9)]
    assert [play(scene, *[blow] * times).state.hp[0] for times in (1, 2)] == [1, 0]


def test_an_exorcism_deals_double_to_the_undead():
    doubled = on("dealing_damage", "scale_damage", 200, only_if="other.undead")
    rite = skill("Rite", doubled, effect="curse", dice="2d6")
    for tags, lost in (("undead", 12), ("beast", 6)):
        assert play(duel(rite, against={"tags": tags}), swing("A", "X", 6, "Rite")).state.hp[1] == 40 - lost


def test_hiding_sets_up_one_attack():
    hides = (
        on("action", "untargetable", until="go_start"),
        on("action", "bonus", 3, what="attack", until="used"),
    )
    close = [act("A"), ("attack", "A", 5), ("defense", "X", 7)]
    fight = play(
        duel(skill("Hide", *hides)), act("A", "Hide"), idle("X"), close, ("damage", "A", 4), idle("X"), close
    )
    assert (fight.state.hp[1], asked(fight)) == (36, ("action", "X"))


def test_a_barrier_soaks_up_ten_points():
    raises = on("action", "gain", 10, what="wall"), on("action", "status", what="Walled", to="self")
    soaks = [
        on("taking_damage", "gain", "min(wall, damage)-soaked", what="soaked"),
        on("taking_damage", "less_damage", "soaked"),
        on("taking_damage", "gain", "-soaked", what="wall"),
    ]
    scene = duel(skill("Barrier", *raises), skill("Walled", *soaks, is_status=True))
    assert (
        play(scene, act("A", "Barrier"), swing("X", "A", 7), idle("A"), swing("X", "A", 7)).state.hp[0] == 36
    )


def test_a_sentence_falls_after_three_rounds():
    ticks = (
        on("turn_end", "gain", 1, what="doom"),
        on("turn_end", "damage", 20, to="self", only_if="doom = 3"),
    )
    scene = duel(
        skill("Sentence", effect="curse", status="Doomed"), skill("Doomed", *ticks, is_status=True, lasts=3)
    )
    passed = [act("A", "Sentence"), *hit("A", "X"), *idle("X")]
    assert [play(scene, passed, idle(*"AX" * more)).state.hp[1] for more in (1, 2, 3)] == [40, 20, 20]


def test_a_hit_steals_a_roll_of_essence():
    steals = [
        on("hit", "gain", "min(1d6, other.essence)-loot", what="loot"),
        on("hit", "gain", "-loot", what="essence", to="other"),
        on("hit", "gain", "loot", what="essence"),
    ]
    scene = duel(skill("Leech", *steals, dice="1d6", cost=4), essence=5, against={"essence": 3})
    assert play(scene, swing("A", "X", 2, "Leech"), ("effect", "A", 5)).state.essence == [4, 0]
