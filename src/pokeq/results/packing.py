"""A result's data as a pickle holds it.

Numpy's own pickles name its private modules, which differ between its releases. So arrays are
stored as bytes, compressed since many are all zeros or sorted.
"""

import zlib
from typing import Any

import numpy as np

# The key that marks a packed array in stored pickles, for good.
_ARRAY = "numpy array"


def packed(data: Any) -> Any:
    """The same dicts, lists and tuples, with nothing of numpy's in them."""
    if isinstance(data, np.ndarray) and data.dtype.hasobject:
        raise TypeError("an array of objects has no bytes to store")
    if isinstance(data, np.ndarray):
        return {_ARRAY: (data.dtype.str, data.shape, zlib.compress(data.tobytes(), 1))}
    if isinstance(data, np.generic):
        return data.item()
    if type(data) is dict:
        return {key: packed(value) for key, value in data.items()}
    return type(data)(map(packed, data)) if type(data) in (list, tuple) else data


def unpacked(data: Any) -> Any:
    """The inverse of `packed`. Data that was never packed comes back as it is."""
    if type(data) is dict and _ARRAY in data:
        dtype, shape, compressed = data[_ARRAY]
        array = np.frombuffer(zlib.decompress(compressed), dtype).reshape(shape)
        return array.astype(array.dtype.newbyteorder("="))
    if type(data) is dict:
        return {key: unpacked(value) for key, value in data.items()}
    return type(data)(map(unpacked, data)) if type(data) in (list, tuple) else data
