"""Vectors and rotations in glTF's frame: metres, +X left, +Y up, +Z forward."""

from __future__ import annotations

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Vec:
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))


LEFT = Vec(x=1)
UP = Vec(y=1)
FORWARD = Vec(z=1)


@dataclass(frozen=True)
class Rotation:
    """A unit quaternion."""

    vector: Vec = Vec()
    scalar: float = 1.0

    def __mul__(self, other: Rotation) -> Rotation:
        return Rotation(
            other.vector * self.scalar
            + self.vector * other.scalar
            + self.vector.cross(other.vector),
            self.scalar * other.scalar - self.vector.dot(other.vector),
        )

    def inverse(self) -> Rotation:
        return Rotation(self.vector * -1, self.scalar)

    def apply(self, point: Vec) -> Vec:
        return (self * Rotation(point, 0) * self.inverse()).vector


def about(axis: Vec, degrees: float) -> Rotation:
    half = math.radians(degrees) / 2
    return Rotation(axis * math.sin(half), math.cos(half))


def yaw(degrees: float) -> Rotation:
    """Positive turns right, as in scenarios."""
    return about(UP, -degrees)


def pitch(degrees: float) -> Rotation:
    """Positive leans a spine forward, and swings a hanging limb back."""
    return about(LEFT, degrees)


def roll(degrees: float) -> Rotation:
    return about(FORWARD, degrees)


def mix(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction


def smoothstep(fraction: float) -> float:
    x = min(max(fraction, 0.0), 1.0)
    return x * x * (3 - 2 * x)
