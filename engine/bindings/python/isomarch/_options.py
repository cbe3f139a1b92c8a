"""The options of `isomarch mesh` as keywords."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike

Path = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """Each flag of `isomarch mesh`, with `_` for `-`. None leaves an option out."""

    # For an array, which has no header to say so.
    affine: ArrayLike | None
    input_units: str | None

    level: float | str | None
    inside: Literal["above", "below"] | None
    cap: bool
    missing: Literal["outside", "skip"] | None
    mask: Path | ArrayLike | None

    crop: Sequence[int] | None
    label: int | Iterable[int] | str | None
    blur: float | None

    sharp: bool
    fill_cavities: bool
    largest: bool
    min_size: float | None
    hollow: float | None
    drain: Iterable[Sequence[float]] | None
    smooth: int | None
    simplify: float | None
    tolerance: float | None
    min_wall: float | None
    center: bool
    scale: float | None

    combine: bool
    names: Path | None
    levels: Iterable[float | str] | None
    signed: bool

    color_by: Path | ArrayLike | None
    colormap: str | None
    color_range: Sequence[float] | None
    color_sampling: Literal["linear", "nearest"] | None
    color_series: int | None
    color_frame: int | None
    color_channel: int | None

    space: Literal["ras", "lps"] | None
    units: str | None
    up: Literal["y", "z"] | None
    for_: Literal["gltf", "print"] | None

    series: int | None
    frame: int | None
    channel: int | None
    spacing: Sequence[float] | None
    axes: Literal["xyz", "zyx"] | None
    flip: str | None
    raw_size: Sequence[int] | None
    raw_type: str | None
    raw_endian: Literal["little", "big"] | None
    raw_offset: int | None

    resolution: int | None
    bounds: ArrayLike | None
    entry: str | None
    lipschitz: float | None
    set: Mapping[str, ArrayLike] | None

    device: Literal["auto", "gpu", "cpu"] | None
    backend: Literal["auto", "opengl", "vulkan"] | None
    gpu: int | None
    method: str | None
    memory_limit: int | None  # In MiB.


_KINDS = Options.__annotations__
_KEYWORDS = {"--" + keyword.rstrip("_").replace("_", "-"): keyword for keyword in _KINDS}
_FLAGS = {keyword: flag for flag, keyword in _KEYWORDS.items()}


def given_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are not left out."""
    for keyword, value in options.items():
        if keyword not in _KINDS:
            raise TypeError(f"there is no option {keyword!r}; isomarch.Options lists them")
        if _KINDS[keyword] is bool and value not in (True, False, None):
            raise TypeError(f"{keyword} is True or False, not {value!r}")
    return {keyword: value for keyword, value in options.items()
            if value is not None and (_KINDS[keyword] is not bool or value)}


def _word(keyword: str, value: Any) -> str:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (str, os.PathLike)):
        word = os.fsdecode(value)
    elif isinstance(value, (int, float)):
        word = str(int(value)) if value % 1 == 0 and abs(value) < 2**64 else repr(value)
    elif isinstance(value, Iterable):
        word = ",".join(_word(keyword, item) for item in value)
    else:
        raise TypeError(f"{keyword} cannot be a {type(value).__name__}")
    if not word:
        raise ValueError(f"{keyword} is empty")
    return word


def as_arguments(options: Mapping[str, Any]) -> list[str]:
    arguments = []
    for keyword, value in options.items():
        flag = _FLAGS[keyword]
        if _KINDS[keyword] is bool:
            arguments.append(flag)
        elif keyword == "drain":
            arguments += [f"{flag}={_word(keyword, drain)}" for drain in value]
        elif keyword == "set":
            arguments += [f"{flag}={name}={_word(name, to)}" for name, to in dict(value).items()]
        else:
            arguments.append(f"{flag}={_word(keyword, value)}")
    return arguments


def with_keywords(message: str) -> str:
    """Where the library's message has a flag, this has the keyword."""

    def keyword_for(flag: re.Match[str]) -> str:
        keyword = _KEYWORDS.get(flag[0])
        if keyword is None:
            return flag[0]
        return f"{keyword}=True" if _KINDS[keyword] is bool else f"`{keyword}`"

    return re.sub(r"(?<!\S)--[a-z-]+(?![\w/]|\.\w)", keyword_for, message)
