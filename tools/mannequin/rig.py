"""The skeleton, and the inverse kinematics that turn a posture into joint rotations."""

import math
from dataclasses import dataclass

from geometry import Rotation, Vec, pitch, roll, yaw

LEG_BONE = 0.44
ANKLE_HEIGHT = 0.08
HIP_WIDTH = 0.10
SIDES = {"l": 1, "r": -1}


@dataclass(frozen=True)
class Joint:
    name: str
    parent: str | None
    offset: Vec


def limbs(side: str) -> list[Joint]:
    outward = SIDES[side]
    return [
        Joint(f"upper_arm_{side}", "chest", Vec(0.19 * outward, 0.17)),
        Joint(f"forearm_{side}", f"upper_arm_{side}", Vec(y=-0.29)),
        Joint(f"hand_{side}", f"forearm_{side}", Vec(y=-0.13, z=0.22)),
        Joint(f"thigh_{side}", "pelvis", Vec(HIP_WIDTH * outward)),
        Joint(f"calf_{side}", f"thigh_{side}", Vec(y=-LEG_BONE)),
        Joint(f"foot_{side}", f"calf_{side}", Vec(y=-LEG_BONE)),
    ]


JOINTS = [
    Joint("root", None, Vec()),
    Joint("pelvis", "root", Vec(y=2 * LEG_BONE + ANKLE_HEIGHT)),
    Joint("spine", "pelvis", Vec(y=0.12)),
    Joint("chest", "spine", Vec(y=0.22)),
    Joint("head", "chest", Vec(y=0.28)),
    *limbs("l"),
    *limbs("r"),
]


@dataclass(frozen=True)
class Foot:
    """Where the sole is, seen from the root."""

    at: Vec
    yaw: float = 0.0


@dataclass(frozen=True)
class Posture:
    """One frame in an animator's terms. Angles are degrees; pairs are left, then right."""

    pelvis_height: float
    feet: tuple[Foot, Foot] = (Foot(Vec(HIP_WIDTH)), Foot(Vec(-HIP_WIDTH)))
    pelvis_yaw: float = 0.0
    chest_yaw: float = 0.0
    lean: float = 0.0
    arms_raised: tuple[float, float] = (0.0, 0.0)
    bank: float = 0.0  # The spine's tilt to the right.


def solve_leg(hip_to_ankle: Vec) -> tuple[Rotation, Rotation]:
    """The thigh's and the calf's rotation, with the knee pointing forward."""
    reach = hip_to_ankle.length()
    if reach > 2 * LEG_BONE:
        raise ValueError(f"a foot is {reach:.3f} m from its hip, beyond the leg's reach")
    bend = math.degrees(math.acos(reach / (2 * LEG_BONE)))
    sideways = math.degrees(math.atan2(hip_to_ankle.x, -hip_to_ankle.y))
    ahead = math.degrees(math.asin(hip_to_ankle.z / reach))
    return roll(sideways) * pitch(-ahead - bend), pitch(2 * bend)


def joint_rotations(posture: Posture) -> dict[str, Rotation]:
    pelvis = yaw(posture.pelvis_yaw)
    spine = yaw(posture.chest_yaw - posture.pelvis_yaw) * pitch(posture.lean)
    rotations = {
        "pelvis": pelvis,
        "spine": spine * roll(posture.bank),
    }
    for side, foot, raised in zip(SIDES, posture.feet, posture.arms_raised, strict=True):
        ankle = foot.at + Vec(y=ANKLE_HEIGHT - posture.pelvis_height)
        thigh, calf = solve_leg(pelvis.inverse().apply(ankle) - Vec(HIP_WIDTH * SIDES[side]))
        rotations[f"thigh_{side}"] = thigh
        rotations[f"calf_{side}"] = calf
        rotations[f"foot_{side}"] = (pelvis * thigh * calf).inverse() * yaw(foot.yaw)
        rotations[f"upper_arm_{side}"] = pitch(-raised)
    return rotations
