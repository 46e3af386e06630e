"""Graph files: native ones, and those that wrap a Godot scene."""

from parts import AMOUNT, BOOLEAN, COUNT, EXPRESSION, FRACTION, NAME, NUMBER, SECONDS, TEXT, VECTOR
from parts import Keys, Schema, choice, document, either, fields, list_of, map_of, one_or_many, ref

NODE = ref("node")
PAIR: Schema = {"type": "array", "items": [SECONDS, NUMBER], "minItems": 2, "maxItems": 2}
EASE = either(ref("blend_curve"), list_of(PAIR))
BLEND_CURVES = choice(
    "linear cubic hermite_cubic sinusoidal quadratic_in_out cubic_in_out quartic_in_out"
    " quintic_in_out circular_in circular_out circular_in_out exponential_in exponential_out"
    " exponential_in_out"
)

FADE: Keys = {
    "duration": (EXPRESSION, "Of the fade, in seconds; or an expression."),
    "curve": (EASE, "A blend curve's name, or keys: [[0, 0], [1, 1]]."),
    "blend": (choice("crossfade inertial"), "How one pose gives way to the next."),
    "profile": (NAME, "A blend profile."),
}
PLAYER: Keys = {
    "start": (EXPRESSION, "The clip time to begin at."),
    "loop": (BOOLEAN, "Overrides the clip's own."),
    "swap": (SECONDS, "The inertialization that follows a change of clip."),
    "sync_group": (ref("sync_group"), "Keeps in step with the group's leader."),
    "ignore_for_auto": (BOOLEAN, "Automatic rules do not wait for this player."),
}
SWITCHES: Keys = {
    "semantics": (choice("standard unreal"), "The preset of the switches."),
    "exits": (choice("source_and_target target"), "Whose exits are checked during a crossfade."),
    "interrupt": (choice("by_priority always"), "What may interrupt a crossfade."),
    "notify_threshold": (FRACTION, "The weight that a notify needs to fire."),
    "notify_states": (choice("begin every_tick"), "What the threshold gates."),
    "auto_clock": (choice("real clip state"), "What an automatic rule's time remaining means."),
    "max_transitions": ({**COUNT, "minimum": 1}, "In one tick."),
    "skip_first_blend": (BOOLEAN, "A machine's first tick has no fades."),
    "shorten_return": (BOOLEAN, "A fade back to a state that still has weight is shorter."),
    "duration": (SECONDS, "The default of transitions."),
    "curve": (ref("blend_curve"), "The default of transitions."),
    "priority": (COUNT, "The default of transitions."),
    "max_depth": ({**COUNT, "minimum": 1}, "More crossfades at once fail the run."),
    "reinitialize": (BOOLEAN, "A machine starts again after a tick without an update."),
}


def machine() -> Schema:
    transition = fields({
        "id": (NAME, "A name for reports."),
        "from": (one_or_many(NAME), "A state, an alias, a list of them, or `any`."),
        "to": (NAME, "A state."),
        "when": (EXPRESSION, "The rule. Default: true."),
        "auto": (BOOLEAN, "Also waits until the state's clip is about to end."),
        "trigger_time": (EXPRESSION, "How long before that end. Default: the duration."),
        "priority": (COUNT, "The lowest number wins."),
        "interruptible": (BOOLEAN, "False holds back every exit until the fade ends."),
        **FADE,
    }, "from to")
    conduit: Keys = {"conduit": (EXPRESSION, "Makes the state a junction with this rule.")}
    posed = node({"always_reset": (BOOLEAN, "Restarts even while it still has weight."), **conduit})
    return fields({
        "name": (NAME, "Unique in the graph."),
        "entry": (NAME, "Default: the first state."),
        "states": (map_of(either(posed, fields(conduit, "conduit"))), "Each is a node."),
        "aliases": (map_of(one_or_many(NAME)), "Names for sets of states, to use in `from`."),
        "transitions": (list_of(transition), "Among equal priorities the first wins."),
        **SWITCHES,
    }, "states")


def node_bodies() -> dict[str, Schema]:
    """For each of `KINDS`, the map below it."""
    def inputs(names: str) -> Keys:
        return {name: (NODE, "A node.") for name in names.split()}

    sync: Keys = {"sync": (BOOLEAN, "The inputs share one phase.")}
    masked: Keys = {"filter": (ref("filter"), "Applies only to these bones or curves.")}
    amount: Keys = {"amount": (EXPRESSION, "How much.")}
    x: Keys = {"x": (EXPRESSION, "Where in the space.")}
    y: Keys = {"y": (EXPRESSION, "Where in the space.")}

    def points(position: Schema) -> Keys:
        point = {**node({"at": (position, "Its place.")}), "required": ["at"]}
        return {"points": (list_of(point), "Each is a node, with `at`.")}

    evaluate = fields({
        "clip": (NAME, "A clip, or an expression for one."),
        "time": (EXPRESSION, "In seconds."),
        "teleport": (BOOLEAN, "False fires the notifies that it passes."),
        "reinitialize": (choice("explicit start keep"), "Where it counts from after a reset."),
        **PLAYER,
    })
    one_shot = fields({
        **inputs("base shot"),
        "fire": (EXPRESSION, "Starts the shot when it turns true."),
        "abort": (EXPRESSION, "Cuts the shot."),
        "stop": (EXPRESSION, "Fades the shot out."),
        "fade_in": (EXPRESSION, "Default: 0."),
        "fade_out": (EXPRESSION, "Default: 0."),
        "curve": FADE["curve"],
        **masked,
    }, "base shot fire")
    select = fields({
        "by": (EXPRESSION, "What chooses."),
        "cases": (either(map_of(NODE), list_of(NODE)), "A map by word, or a list by number."),
        **FADE,
    }, "by cases")
    scale: Keys = {**inputs("input"), "scale": (EXPRESSION, "Multiplies play rates.")}
    plane = points({**VECTOR, "maxItems": 2})
    return {
        "machine": machine(),
        "evaluate": {**evaluate, "type": ["object", "null"]},
        "blend2": fields({**inputs("a b"), **amount, **sync, **masked}, "a b amount"),
        "blend3": fields({**inputs("a b c"), **amount, **sync}, "a b c amount"),
        "blend_space_1d": fields({**x, **points(NUMBER), **sync}, "x points"),
        "blend_space_2d": fields({**x, **y, **plane, **sync}, "x y points"),
        "add": fields({**inputs("base additive"), **amount, **masked}, "base additive"),
        "time_scale": fields(scale, "input scale"),
        "one_shot": one_shot,
        "select": select,
        "inertialize": fields(inputs("input"), "input"),
    }


KINDS = {
    "machine": "A state machine.",
    "evaluate": "A clip at an explicit time.",
    "blend2": "From a at 0 to b at 1.",
    "blend3": "From a at -1 through b to c at 1.",
    "blend_space_1d": "Blends the nearest points on a line.",
    "blend_space_2d": "Blends the corners of a triangle.",
    "add": "Adds a pose's difference from the rest pose.",
    "time_scale": "Changes the speed of all below it.",
    "one_shot": "Plays one input over another, once.",
    "select": "Chooses one input.",
    "inertialize": "Serves the inertial blends below it.",
}


def node(own_keys: Keys) -> Schema:
    kinds: Keys = {
        "clip": (NAME, "Plays a clip; may be an expression."),
        **{kind: (ref(kind), text) for kind, text in KINDS.items()},
        "use": (NAME, "The one node of that name under `nodes`."),
        "copy": (NAME, "A fresh instance of a node under `nodes`."),
    }
    beside_clip: Keys = {"rate": (EXPRESSION, "The play rate."), **PLAYER}
    hooks: Keys = {
        "on_init": (ref("statements"), "Runs in the node's first update."),
        "on_relevant": (ref("statements"), "Runs when the node gains weight."),
        "on_update": (ref("statements"), "Runs in each update."),
    }
    return {
        **fields({**kinds, **beside_clip, **hooks, **own_keys}),
        "oneOf": [{"required": [kind]} for kind in kinds],
        "dependencies": {key: ["clip"] for key in beside_clip},
    }


def clip() -> Schema:
    placed: Keys = {"name": (NAME, "Its name."), "at": (SECONDS, "Its time in the clip.")}
    notify = fields({
        **placed,
        "until": (SECONDS, "Makes it a notify state that ends then."),
        "args": ({}, "What the game is given with it: a list of any data."),
        "threshold": (FRACTION, "The weight that it needs to fire."),
        "on_follower": (BOOLEAN, "Fires in a sync group's followers too."),
    }, "name at")
    return fields({
        "length": (SECONDS, "Default: that of the animation in `gltf`."),
        "loop": (BOOLEAN, "Default: false."),
        "gltf": (TEXT, "A .glb or .gltf file, relative to this one."),
        "animation": (NAME, "Its name or number in that file. Default: the clip's name."),
        "notifies": (list_of(notify), "Events on the clip."),
        "markers": (list_of(fields(placed, "name at")), "Sync markers."),
        "curves": (map_of(either(NUMBER, list_of(PAIR))), "Each a number, or [time, value] keys."),
        "root_distance": (AMOUNT, "The centimetres that the clip travels."),
    })


def movement() -> Schema:
    preset = choice("unreal lyra none")
    amounts = (
        "max_speed max_crouched_speed min_analog_speed max_acceleration ground_friction"
        " braking_friction_factor braking_deceleration jump_speed air_control air_boost"
        " air_boost_speed air_friction air_braking_deceleration gravity terminal_speed"
    )
    return either(preset, fields({
        "preset": (preset, "Default: unreal."),
        **{key: (AMOUNT, "Overrides the preset's.") for key in amounts.split()},
        "braking_friction": (either(AMOUNT, {"const": "same"}), "`same` is the ground's."),
        "braking_substep": (SECONDS, "The longest step of braking."),
        "max_step": (SECONDS, "The longest step of movement."),
    }))


def shared_keys() -> Keys:
    """Those that native and wrapping graphs both have."""
    declarations = map_of(ref("declaration"))
    return {
        "movement": (ref("movement"), "How the stick moves the character, or `none`."),
        "enums": (map_of(list_of(NAME)), "Named sets of words."),
        "constants": (declarations, "Named values."),
        "parameters": (declarations, "What a scenario sets, with initial values."),
        "variables": (declarations, "What statements write, with initial values."),
        "define": (map_of(EXPRESSION), "Named expressions."),
        "tables": (map_of({}), "Maps and lists to choose from, to any depth."),
        "actions": (map_of(ref("statements")), "Named statements."),
        "update": (ref("statements"), "Runs every tick, before the graph."),
    }


def selection(value: Keys, required: str) -> Schema:
    return fields({
        "bone": (NAME, "One bone."),
        "subtree": (NAME, "A bone and all below it."),
        "depth": (COUNT, "The levels over which a subtree reaches its full value."),
        **value,
    }, required)


def native_graph() -> Schema:
    factor = selection({"factor": (AMOUNT, "Of the fade's time or weight.")}, "factor")
    profile = fields({
        "mode": (choice("time_factor weight_factor"), "What the factors apply to."),
        "bones": (list_of(factor), "Later entries override earlier ones."),
    }, "bones")
    root_motion = fields({
        "bone": (NAME, "The root bone."),
        "drive": (BOOLEAN, "It moves the character, in place of the stick."),
    }, "bone")
    # `root` is not required, since an included file has none.
    return fields({
        "root": (NODE, "The node that gives the final pose."),
        "clips": (map_of(clip()), "By name."),
        "nodes": (map_of(NODE), "Named nodes, for `use` and `copy`."),
        "include": (one_or_many(TEXT), "Graph files whose keys become this one's."),
        "skeleton": (TEXT, "A glTF file. Default: that of the first clip."),
        "root_motion": (root_motion, "Takes a bone's travel out of the pose."),
        "blend_profiles": (map_of(profile), "Fades that differ from bone to bone."),
        **shared_keys(),
        **SWITCHES,
    })


def graph_schema() -> Schema:
    scene = fields({
        "scene": (TEXT, "A .tscn or .scn file, relative to this one."),
        "tree": (TEXT, "The node path of the AnimationTree, if it has several."),
    }, "scene")
    wrapper = fields({
        "godot": (either(TEXT, scene), "The scene to wrap."),
        "bind": (map_of(EXPRESSION), "Answers what advance expressions ask."),
        **shared_keys(),
    }, "godot")
    conditional = fields({
        "if": (EXPRESSION, "The condition."),
        "then": (ref("statements"), "One statement, or a list."),
        "else": (ref("statements"), "One statement, or a list."),
    }, "if then")
    roles = "can_be_leader always_leader always_follower transition_leader transition_follower"
    group: Keys = {"name": (NAME, "The group."), "role": (choice(roles), "Who leads.")}
    member: Keys = {"enum": (NAME, "Its type."), "initial": (NAME, "A member of it.")}
    weighted = selection({"weight": (FRACTION, "Default: 1.")}, "")
    return document("gaitkeeper graph", either(native_graph(), wrapper), {
        "node": node({}),
        **node_bodies(),
        "statements": one_or_many(either(TEXT, conditional)),
        "declaration": either(NAME, VECTOR, fields(member, "enum initial")),
        "movement": movement(),
        "sync_group": either(NAME, fields(group, "name")),
        "filter": one_or_many(either(NAME, weighted)),
        "blend_curve": BLEND_CURVES,
    })
