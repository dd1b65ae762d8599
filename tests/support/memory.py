"""Temporary files in memory, since the tests write and sync thousands that nobody keeps."""

import os
import shutil
import tempfile

_MEMORY = "/dev/shm"
_ROOM = 2 << 30  # bytes. A container may have only 64 MB there


def keep_temporary_files_in_memory():
    """For this process and those that it starts, unless TMPDIR names a place already."""
    if (
        "TMPDIR" not in os.environ
        and os.access(_MEMORY, os.W_OK)
        and shutil.disk_usage(_MEMORY).free > _ROOM
    ):
        tempfile.tempdir = os.environ["TMPDIR"] = _MEMORY
