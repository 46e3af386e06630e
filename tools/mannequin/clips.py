"""The clip set. Times are frames, and distances centimetres."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from gait import FRAME_RATE, Gait, Keys, Path, Walk, sample
from geometry import Vec, mix, smoothstep
from rig import ANKLE_HEIGHT, HIP_WIDTH, LEG_BONE, Foot, Posture

ACCELERATION = 1200  # That of the `lyra` movement preset.
LONG_AGO = -30

AT_REST = Posture(2 * LEG_BONE + ANKLE_HEIGHT)
STANDING = Posture(0.93)
AIMING = Posture(0.90, arms_raised=(55, 45))
CROUCHING = Posture(0.62, lean=20, arms_raised=(25, 25))

# Speed, step, contact, standing posture, height when moving, foot lift, arm swing.
STANCES = {
    "jog": Gait(600, 10, 4, STANDING, 0.80, 0.24, 45),
    "aim": Gait(300, 12, 8, AIMING, 0.80, 0.14, 0),
    "crouch": Gait(300, 12, 8, CROUCHING, 0.60, 0.12, 15),
}
STROLL = Gait(150, 15, 16, STANDING, 0.82, 0.10, 25)
CARDINALS = {"forward": 0, "backward": 180, "left": -90, "right": 90}
DIAGONALS = {"forward_left": -45, "forward_right": 45, "backward_left": -135, "backward_right": 135}


@dataclass(frozen=True)
class Notify:
    name: str
    at: int
    until: int | None = None


@dataclass(frozen=True)
class Clip:
    name: str
    frames: int
    posture: Callable[[int], Posture]
    loop: bool = False
    notifies: Sequence[Notify] = ()
    markers: Sequence[Notify] = ()
    curves: dict[str, Keys] = field(default_factory=dict)
    root_distance: float | None = None
    key_every: int = 1  # Slow clips need few keys.


def walking_clip(name: str, frames: int, walk: Walk, curves: dict[str, Keys]) -> Clip:
    steps = [(at, "lr"[i % 2]) for i, at in enumerate(walk.footfalls) if 0 < at < frames]
    return Clip(
        name,
        frames,
        walk.posture,
        notifies=[Notify(f"foot_{side}", at) for at, side in steps],
        markers=[Notify({"l": "left", "r": "right"}[side], at) for at, side in steps],
        curves=curves,
    )


def travelling_clip(
    name: str, gait: Gait, heading: float, distance: Keys, falls: list[int]
) -> Clip:
    walk = Walk(gait, Path(heading, lambda frame: sample(distance, frame)), falls)
    return walking_clip(name, distance[-1][0], walk, {"Distance": distance})


def speeding_up(gait: Gait, first: int, last: int) -> list[tuple[int, float]]:
    """Distance from rest, as the movement model covers it."""
    ramp = gait.speed / ACCELERATION

    def covered(frame: int) -> float:
        time = (frame - first) / FRAME_RATE
        return ACCELERATION * min(time, ramp) ** 2 / 2 + gait.speed * max(time - ramp, 0)

    frames = [*range(first, first + math.ceil(ramp * FRAME_RATE) + 3, 3), last]
    return [(frame, covered(frame)) for frame in frames]


def slowing_down(gait: Gait, frames: int) -> list[tuple[int, float]]:
    """Distance rises to 0 at the point of rest."""
    whole = gait.speed * frames / FRAME_RATE / 2
    return [(frame, -whole * (1 - frame / frames) ** 2) for frame in range(0, frames + 1, 3)]


def cycle(name: str, gait: Gait, heading: float) -> Clip:
    frames = 2 * gait.step
    distance = [(0, 0.0), (frames, gait.speed * frames / FRAME_RATE)]
    first = round(0.2 * gait.step)
    falls = list(range(first - frames, 2 * frames, gait.step))
    clip = travelling_clip(name, gait, heading, distance, falls)
    return replace(clip, loop=True, root_distance=distance[-1][1], curves={})


def start(name: str, gait: Gait, heading: float) -> Clip:
    distance = speeding_up(gait, 0, 60)
    path = Path(heading, lambda frame: sample(distance, max(frame, 0)))
    walk = Walk(gait, path, [LONG_AGO, LONG_AGO, *range(6, 90, gait.step)])
    return walking_clip(name, 60, walk, {"Distance": distance})


def stop(name: str, gait: Gait, heading: float) -> Clip:
    distance = [*slowing_down(gait, 12), (45, 0.0)]
    return travelling_clip(name, gait, heading, distance, [-9, -1, 10, 18])


def pivot(name: str, gait: Gait, heading: float) -> Clip:
    """Named for the way in. `Distance` goes on rising on the way back."""
    distance = slowing_down(gait, 9) + speeding_up(gait, 9, 48)[1:]
    path = Path(heading, lambda frame: -abs(sample(distance, frame)))
    walk = Walk(gait, path, [-9, -1, 8, *range(16, 80, gait.step)])
    clip = walking_clip(name, 48, walk, {"Distance": distance})
    return replace(clip, notifies=[*clip.notifies, Notify("TransitionToLocomotion", 27, 48)])


def turn(name: str, gait: Gait, angle: float) -> Clip:
    """The turn takes 0.6 s. The rest is the recovery, in which `TurnYawWeight` is 0.

    It starts after 0.1 s. The graph divides one curve by the other, which magnifies any change
    while an inertial blend is still bringing them in.
    """
    remaining = [(0, angle)]
    remaining += [(at, angle * (1 - smoothstep((at - 3) / 15))) for at in range(3, 19, 3)]
    path = Path(turn=lambda frame: angle - sample(remaining, min(max(frame, 0), 18)))
    falls = [LONG_AGO, LONG_AGO, 7, 14, 21] if angle < 0 else [LONG_AGO] * 3 + [7, 14, 21]
    curves: dict[str, Keys] = {
        "RemainingTurnYaw": remaining,
        "TurnYawWeight": [(0, 1), (19, 1), (19, 0)],
    }
    walk = Walk(replace(gait, foot_lift=0.08, contact=8), path, falls)
    return replace(walking_clip(name, 42, walk, curves), markers=())


def between(a: Posture, b: Posture, fraction: float) -> Posture:
    left, right = (
        Foot(p.at + (q.at - p.at) * fraction) for p, q in zip(a.feet, b.feet, strict=True)
    )
    return Posture(
        mix(a.pelvis_height, b.pelvis_height, fraction),
        (left, right),
        chest_yaw=mix(a.chest_yaw, b.chest_yaw, fraction),
        lean=mix(a.lean, b.lean, fraction),
        bank=mix(a.bank, b.bank, fraction),
        arms_raised=(
            mix(a.arms_raised[0], b.arms_raised[0], fraction),
            mix(a.arms_raised[1], b.arms_raised[1], fraction),
        ),
    )


def posed(name: str, frames: int, *postures: Posture, loop: bool = False) -> Clip:
    """Eases through evenly spaced postures."""

    def posture(frame: int) -> Posture:
        progress = frame / frames * (len(postures) - 1)
        index = min(int(progress), len(postures) - 2)
        return between(postures[index], postures[index + 1], smoothstep(progress - index))

    return Clip(name, frames, posture, loop, key_every=1 if frames < 30 else 5)


def standing_clips() -> Iterator[Clip]:
    for stance, gait in STANCES.items():
        rest = gait.standing
        breath = replace(rest, lean=rest.lean + 2)
        yield posed(f"{stance}_idle", 90, rest, breath, rest, loop=True)
    looks = (replace(STANDING, chest_yaw=angle) for angle in (0, -40, 40, 0))
    yield posed("break_look_around", 90, *looks)
    stretch = replace(STANDING, lean=-10, arms_raised=(150, 150))
    yield posed("break_stretch", 75, STANDING, stretch, STANDING)
    yield posed("crouch_enter", 18, STANDING, CROUCHING)
    yield posed("crouch_exit", 18, CROUCHING, STANDING)
    for stance in ("jog", "crouch"):
        yield turn(f"{stance}_turn_left", STANCES[stance], -90)
        yield turn(f"{stance}_turn_right", STANCES[stance], 90)


def air_clips() -> Iterator[Clip]:
    def tucked(lift: float, arms: float) -> Posture:
        feet = (Foot(Vec(HIP_WIDTH, lift, lift / 2)), Foot(Vec(-HIP_WIDTH, lift, -lift / 2)))
        return Posture(0.93, feet, arms_raised=(arms, arms))

    rising, apex, falling = tucked(0.15, 60), tucked(0.35, 40), tucked(0.12, 80)
    yield replace(posed("jump_start", 9, Posture(0.78), rising), notifies=[Notify("jump", 1)])
    yield posed("jump_start_loop", 18, rising, tucked(0.2, 65), rising, loop=True)
    yield posed("jump_apex", 21, rising, apex, falling)
    yield posed("fall_loop", 18, falling, tucked(0.17, 90), falling, loop=True)
    landing = posed("fall_land", 12, falling, Posture(0.85, arms_raised=(20, 20)))
    yield replace(landing, curves={"GroundDistance": [(0, -200), (12, 0)]})


def upper_body_clips() -> Iterator[Clip]:
    hip_fire = replace(STANDING, arms_raised=(30, 20))
    yield posed("hip_fire", 6, hip_fire, replace(hip_fire, lean=-3), hip_fire, loop=True)
    reaching = replace(hip_fire, lean=6, arms_raised=(-15, 35))
    reload = posed("reload", 45, hip_fire, reaching, hip_fire)
    raised: dict[str, Keys] = {"applyHipfireOverridePose": [(0, 1)]}
    yield replace(reload, notifies=[Notify("magazine_in", 30)], curves=raised)


def pistol_clips() -> Iterator[Clip]:
    """The right arm is held out."""
    ready = replace(STANDING, arms_raised=(0, 35))
    yield posed("pistol_idle", 90, ready, replace(ready, lean=2), ready, loop=True)
    level = replace(STANDING, arms_raised=(10, 70))
    yield posed("pistol_hip_fire", 6, level, replace(level, lean=-3), level, loop=True)
    gait = replace(STANCES["jog"], standing=ready, arm_swing=20)
    for direction, heading in CARDINALS.items():
        yield cycle(f"pistol_cycle_{direction}", gait, heading)


def additive_clips() -> Iterator[Clip]:
    """What they add is their difference from the rest pose."""
    for side, bank in {"left": -20, "center": 0, "right": 20}.items():
        leaning = replace(AT_REST, bank=bank)
        yield posed(f"lean_{side}", 30, leaning, leaning, loop=True)
    dipped = replace(AT_REST, pelvis_height=0.92, lean=20)
    recovery = posed("land_recovery", 24, AT_REST, dipped, replace(AT_REST, lean=8), AT_REST)
    yield replace(recovery, notifies=[Notify("foot_l", 2), Notify("foot_r", 8)])


def clip_groups() -> dict[str, list[Clip]]:
    groups = {"Standing": list(standing_clips())}
    for stance, gait in STANCES.items():
        groups[f"Moving: {stance}"] = [
            make(f"{stance}_{make.__name__}_{direction}", gait, heading)
            for make in (start, cycle, stop, pivot)
            for direction, heading in CARDINALS.items()
        ]
    groups["In the air"] = list(air_clips())
    groups["Upper body"] = list(upper_body_clips())
    groups["Pistol"] = list(pistol_clips())
    groups["Additive"] = list(additive_clips())
    return groups


def blending_clips() -> list[Clip]:
    """For the blending scenarios, which list their own clips."""
    diagonals = (cycle(f"jog_cycle_{name}", STANCES["jog"], at) for name, at in DIAGONALS.items())
    return [cycle("walk_cycle_forward", STROLL, 0), *diagonals]
