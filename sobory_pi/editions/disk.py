"""Writes files so that they survive a power cut, and belong to the owner of their directory."""

import errno
import fcntl
import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path

from sobory_pi.errors import Message, Problem, SoboryError


def make_directory(directory: Path) -> None:
    if not directory.is_dir():
        make_directory(directory.parent)
        directory.mkdir(exist_ok=True)
        inherit_owner(directory)
        sync(directory.parent)


def inherit_owner(path: Path) -> None:
    """Gives what root has made to its directory's owner, who would otherwise be locked out."""
    if os.geteuid() == 0:
        parent = path.parent.stat()
        with suppress(PermissionError):
            os.chown(path, parent.st_uid, parent.st_gid, follow_symlinks=False)


def sync(path: Path) -> None:
    """Flushes a file's contents, or a directory's names, to the disk."""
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
    """Writes a new file, whole or not at all. Raises FileExistsError rather than replace one."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
        sync(path)
    except BaseException:
        path.unlink()
        raise


def export(path: Path, data: bytes, error: type[SoboryError], cure: Message | None = None) -> None:
    """Writes a new file that the user named. `cure` is said if it is there already."""
    try:
        write_new(path, data)
        inherit_owner(path)  # Exported with sudo, it is still meant to be edited.
    except FileExistsError:
        advice = cure or Message("cure.other_name")
        raise error(Problem("file.exists", name=path, cure=advice)) from None
    except OSError as cause:
        raise error(Problem("file.unwritable", name=path, cause=os_reason(cause))) from None


def replace_whole(path: Path, data: bytes) -> None:
    """Replaces a file so that a power cut leaves the old one or the new one.

    Only one writer may be in the directory.
    """
    partial = path.with_name("partial")
    partial.unlink(missing_ok=True)
    write_new(partial, data)
    inherit_owner(partial)
    partial.replace(path)
    sync(path.parent)


def overwrite(path: Path, data: bytes) -> None:
    """Writes a file that the user named. If that fails, an earlier one stays as it was."""
    target = path.resolve()
    partial = target.with_name(f".sobory-{secrets.token_hex(8)}")
    write_new(partial, data)
    try:
        inherit_owner(partial)
        # Not every disk has modes.
        with suppress(FileNotFoundError, PermissionError):
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def os_reason(cause: OSError) -> Message:
    """Returns the operating system's reason as a sentence, with a cure if one is known."""
    code = "os.denied" if cause.errno == errno.EACCES and os.geteuid() else "os.failed"
    return Message(code, reason=str(cause.strerror or cause))
