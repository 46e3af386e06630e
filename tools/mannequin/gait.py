"""Steps along a path. Clips play in place, so a planted foot moves back at the path's speed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from geometry import FORWARD, Vec, mix, smoothstep, yaw
from rig import HIP_WIDTH, Foot, Posture

FRAME_RATE = 30
SHORTEST_SWING = 6  # Frames.
LONGEST_TRAIL = 0.42  # Metres that a planted foot may fall behind the body.

Keys = Sequence[tuple[int, float]]


def sample(keys: Keys, frame: float) -> float:
    """Linear between keys, and straight on beyond them."""
    (start, low), (end, high) = next(
        (pair for pair in pairwise(keys) if frame <= pair[1][0]), (keys[-2], keys[-1])
    )
    return mix(low, high, (frame - start) / (end - start))


@dataclass(frozen=True)
class Gait:
    speed: float  # Centimetres a second.
    step: int  # Frames from one footfall to the next.
    contact: int  # Frames that a foot stays down at full speed.
    standing: Posture
    moving_height: float
    foot_lift: float
    arm_swing: float  # Degrees for each metre between the feet.


@dataclass(frozen=True)
class Path:
    """How the character moves, frame by frame."""

    heading: float = 0.0  # Degrees right of forward.
    travel: Callable[[float], float] = lambda _: 0.0  # Centimetres along the heading.
    turn: Callable[[float], float] = lambda _: 0.0  # Degrees of yaw.

    def position(self, frame: float) -> Vec:
        return yaw(self.heading).apply(FORWARD) * (self.travel(frame) / 100)

    def speed(self, frame: float) -> float:
        return (self.travel(frame + 1) - self.travel(frame - 1)) * FRAME_RATE / 2


@dataclass(frozen=True)
class Walk:
    gait: Gait
    path: Path
    footfalls: Sequence[int]  # Left first, alternating. The first two lie before the clip.

    def posture(self, frame: int) -> Posture:
        effort = min(abs(self.path.speed(frame)) / self.gait.speed, 1.0)
        left, right = self._foot(0, frame), self._foot(1, frame)
        swing = self.gait.arm_swing * (right.at.z - left.at.z)
        standing = self.gait.standing
        return replace(
            standing,
            pelvis_height=self._pelvis_height(effort, (left, right)),
            feet=(left, right),
            pelvis_yaw=self._pelvis_yaw(frame),
            lean=standing.lean + 8 * effort,
            arms_raised=(standing.arms_raised[0] + swing, standing.arms_raised[1] - swing),
        )

    def _pelvis_height(self, effort: float, feet: tuple[Foot, Foot]) -> float:
        """The body sinks with speed, and as the legs spread."""
        spread = max(math.hypot(foot.at.x, foot.at.z) for foot in feet)
        sunk = max(effort, min(spread / LONGEST_TRAIL, 1.0) ** 2)
        return mix(self.gait.standing.pelvis_height, self.gait.moving_height, sunk)

    def _pelvis_yaw(self, frame: float) -> float:
        """Hips turn into a sideways run, so that the legs pass each other."""
        heading = self.path.heading
        sideways = math.sin(math.radians(heading)) * (-1 if abs(heading) > 90 else 1)
        return 60 * sideways * self.path.speed(frame) / self.gait.speed

    def _planted(self, side: int, landed: int, frame: int) -> Foot:
        """A foot lands where it will be under its hip halfway through the contact."""
        middle = landed + self.gait.contact / 2
        facing = self.path.turn(middle) + self._pelvis_yaw(middle)
        spot = self.path.position(middle) + yaw(facing).apply(Vec(HIP_WIDTH * (1 - 2 * side)))
        turned = self.path.turn(frame)
        return Foot(yaw(-turned).apply(spot - self.path.position(frame)), facing - turned)

    def _lift_off(self, landed: int, next_landing: int) -> int:
        spot = self.path.travel(landed + self.gait.contact / 2)
        latest = next_landing - SHORTEST_SWING
        for frame in range(landed, latest):
            if abs(self.path.travel(frame + 1) - spot) > 100 * LONGEST_TRAIL:
                return frame
        return latest

    def _foot(self, side: int, frame: int) -> Foot:
        landings = self.footfalls[side::2]
        landed = max(landing for landing in landings if landing <= frame)
        landing = next((landing for landing in landings if landing > frame), None)
        if landing is None or frame <= (lifted := self._lift_off(landed, landing)):
            return self._planted(side, landed, frame)
        start, end = self._planted(side, landed, lifted), self._planted(side, landing, landing)
        fraction = (frame - lifted) / (landing - lifted)
        eased = smoothstep(fraction)
        height = self.gait.foot_lift * math.sqrt(math.sin(math.pi * fraction))
        at = start.at + (end.at - start.at) * eased + Vec(y=height)
        return Foot(at, mix(start.yaw, end.yaw, eased))
