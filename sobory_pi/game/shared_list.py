"""A list that is copied in no time, as a game's steps are for every move."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeVar, overload

T = TypeVar("T")


class SharedList(Sequence[T]):
    """A list that never changes. One that is made from it shares its items' storage.

    The storage only grows. It is copied when a second, different item is to follow the same list.
    """

    def __init__(self, storage: list[T] | None = None, length: int = 0) -> None:
        self._storage, self._length = storage or [], length

    def plus(self, item: T) -> "SharedList[T]":
        storage, length = self._storage, self._length
        if len(storage) == length:
            storage.append(item)
        # This is checked afterwards, in case another thread has appended first.
        if storage[length] is not item:
            storage = [*storage[:length], item]
        return SharedList(storage, length + 1)

    def without_last(self, count: int) -> "SharedList[T]":
        return SharedList(self._storage, self._length - count)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        return islice(self._storage, self._length)

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> list[T]: ...

    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, int):
            return self._storage[range(self._length)[index]]
        if index.step is None:
            return self._storage[slice(*index.indices(self._length))]
        return self._storage[: self._length][index]
