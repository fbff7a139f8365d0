"""Getting files really onto the disk, and leaving them to the owner of their directory."""

import errno
import fcntl
import os
import sys
from contextlib import suppress
from pathlib import Path

from sobory_pi.errors import SoboryError


def make_directory(directory: Path) -> None:
    if not directory.is_dir():
        make_directory(directory.parent)
        directory.mkdir(exist_ok=True)
        inherit_owner(directory)
        sync(directory.parent)


def inherit_owner(path: Path) -> None:
    """What root makes in somebody's directory must be theirs, or it would lock them out."""
    if os.geteuid() == 0:
        parent = path.parent.stat()
        with suppress(PermissionError):
            os.chown(path, parent.st_uid, parent.st_gid, follow_symlinks=False)


def sync(path: Path) -> None:
    """A file's contents, or a directory's names."""
    handle = os.open(path, os.O_RDONLY)
    try:
        if sys.platform == "darwin":
            with suppress(OSError):
                fcntl.fcntl(handle, fcntl.F_FULLFSYNC)  # Its fsync stops at the drive's cache.
        os.fsync(handle)
    except OSError as cause:
        if cause.errno not in (errno.EINVAL, errno.ENOTSUP):  # Not every disk syncs directories.
            raise
    finally:
        os.close(handle)


def write_new(path: Path, data: bytes) -> None:
    """Raises FileExistsError rather than replace anything, and leaves no half of a file."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
        sync(path)
    except BaseException:
        path.unlink()
        raise


def export(
    path: Path, data: bytes, error: type[SoboryError], cure: str = "Choose another file name."
) -> None:
    """As `write_new`, for a file that the user named. `cure` is for one that is there already."""
    try:
        write_new(path, data)
        inherit_owner(path)  # Exported with sudo, it is still meant to be edited.
    except FileExistsError:
        raise error(f"{path} is there already. {cure}") from None
    except OSError as cause:
        raise error(f"{path} can't be written: {os_reason(cause)}") from None


def replace_whole(path: Path, data: bytes) -> None:
    """A power cut leaves the old file or the new one. Only one writer may be in the directory."""
    partial = path.with_name("partial")
    partial.unlink(missing_ok=True)
    write_new(partial, data)
    inherit_owner(partial)
    partial.replace(path)
    sync(path.parent)


def os_reason(cause: OSError) -> str:
    cure = " Try again with sudo." if cause.errno == errno.EACCES and os.geteuid() else ""
    return f"{cause.strerror or cause}.{cure}"
