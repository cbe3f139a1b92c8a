"""Divides a chunked array into the blocks that workers mesh."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

# A block meshes from its second sample to the next block's second, and a normal needs one sample
# more each way. So it reads its own chunks and this much of those after, and none of those before.
REACH = 3

_MOST_SAMPLES = 512**3
_LEAST_BLOCKS = 64
_LEAST_SIDE = 8


@dataclass(frozen=True)
class Block:
    index: tuple[int, ...]
    first_read: tuple[int, ...]
    # The cells between these samples are the block's.
    first: tuple[int, ...]
    last: tuple[int, ...]


def usual_block_shape(shape: Sequence[int], chunk: Sequence[int]) -> list[int]:
    """Whole chunks, nearly a cube, since a block decodes a layer of its neighbours' too."""
    most = min(math.prod(shape) // _LEAST_BLOCKS, _MOST_SAMPLES)
    block = list(chunk)
    while growing := [axis for axis in range(3) if block[axis] < shape[axis]]:
        axis = min(growing, key=block.__getitem__)
        grown = math.prod(block) // block[axis] * (block[axis] + chunk[axis])
        if grown > most and block[axis] >= _LEAST_SIDE:
            break
        block[axis] += chunk[axis]
    return block


def lengths_along(length: int, side: int) -> tuple[int, ...]:
    """Of the blocks along one axis. None is shorter than the reach, unless the axis is."""
    side = max(side, REACH)
    starts = range(0, max(length - REACH + 1, 1), side)
    return (side,) * (len(starts) - 1) + (length - starts[-1],)


def blocks_of(lengths: Sequence[Sequence[int]]) -> Iterator[Block]:
    def spans(along: Sequence[int]) -> Iterator[tuple[int, ...]]:
        ends = list(itertools.accumulate(along))
        for index, (start, end) in enumerate(zip([0, *ends], ends)):
            yield index, start, start + (start > 0), min(end + 1, ends[-1] - 1)

    for by_axis in itertools.product(*map(spans, lengths)):
        yield Block(*zip(*by_axis))


@dataclass(frozen=True)
class Excerpt:
    """Some samples, indexed as in the array that they are from."""

    samples: Any
    origin: tuple[int, ...]
    dtype: Any

    def __getitem__(self, box: tuple[slice, ...]) -> Any:
        return self.samples[tuple(slice(span.start - first, span.stop - first)
                                  for span, first in zip(box, self.origin))]
