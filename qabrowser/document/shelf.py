"""A corrections file on disk. It is only ever replaced by work that was built on what it holds."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from qabrowser import formats
from qabrowser.document.fingerprints import digest, path_digest, stamp
from qabrowser.document.paths import kept_folder
from qabrowser.errors import QABrowserError
from qabrowser.storage import CORRECTIONS_SUFFIX, atomic_write

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from qabrowser.document.saved import Saved

_ABSENT = "new"


def _parsed(data: bytes, path: Path) -> "Saved":
    from qabrowser.document.saved import read_saved

    return read_saved(data, path)


class Shelf:
    """Work that cannot go to `path` is rescued to the user's data folder, and comes back on opening."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.notices: list[str] = []
        self._seen = _ABSENT
        """The digest of the file that the work is built on."""
        self._refusal: str | None = None
        self._lock: BaseFileLock | None = None
        self._rescue: Path | None = None
        self._resumed: tuple[Path, str] | None = None
        """The rescued work that came back, and its digest."""
        self._earlier: tuple[Path, bytes] | None = None
        self._loaded = b""

    def load(self) -> "Saved | None":
        """The latest work. A file that cannot be read becomes a notice, and is left as it is."""
        saved = None
        try:
            saved = self.read() if os.path.lexists(self.path) else None
        except QABrowserError as error:
            self._refusal = str(error)
            self.notices.append(f"{error} The file is left as it is, and its corrections are not shown.")
        return self.resume(replace_any=saved is None) or saved

    def read(self) -> "Saved":
        self._loaded = formats.load_bytes(self.path)
        self._seen = digest(self._loaded)
        return _parsed(self._loaded, self.path)

    def resume(self, replace_any: bool = False) -> "Saved | None":
        """Rescued work that was built on the file as it is now. Any other is only mentioned."""
        resumed = None
        for rescue in self._rescues():
            if resumed is None and (replace_any or f".{self._seen[:8]}-" in rescue.name):
                with suppress(QABrowserError):
                    data = formats.load_bytes(rescue)
                    resumed = _parsed(data, rescue)
                    self._resumed, self._loaded = (rescue, digest(data)), data
                    self.notices.append(f"Corrections that could not be saved to {self.path.name} are back.")
                    continue
            self.notices.append(
                f"Other corrections to this meeting could not be saved to {self.path.name}, and are kept in "
                f"{rescue}: import or delete that file."
            )
        return resumed

    def keep_earlier(self) -> Path:
        """Have the first save set aside what was loaded, because some of it did not fit the transcript."""
        path = kept_folder("earlier") / f"{self._stem}.{digest(self._loaded)[:8]}{CORRECTIONS_SUFFIX}"
        self._earlier = path, self._loaded
        return path

    def write(self, data: bytes) -> None:
        try:
            self._claim()
            self._set_aside()
            with atomic_write(self.path.resolve()) as file:
                file.write(data)
                # As late as can be, since another machine that shares the folder knows nothing of the lock.
                self._check_unchanged()
        except OSError as error:
            raise QABrowserError(f"{self.path} cannot be written: {_cause(error)}.") from None
        self._seen, self._refusal = digest(data), None
        self._discard_resumed()
        if self._rescue:
            with suppress(OSError):
                self._rescue.unlink()
        self._rescue = None

    def rescue(self, data: bytes) -> Path | None:
        """Keep the work in a file of its own. None if even that fails."""
        try:
            self._set_aside()
            folder = self._rescue_folder()
            folder.mkdir(exist_ok=True)
            name = f"{self._stem}.{self._seen[:8]}-{os.urandom(3).hex()}{CORRECTIONS_SUFFIX}"
            path = self._rescue or folder / name
            with atomic_write(path) as file:
                file.write(data)
        except OSError:
            return None
        self._discard_resumed()
        self._rescue = path
        return path

    def release(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

    @property
    def _stem(self) -> str:
        return self.path.name[: -len(CORRECTIONS_SUFFIX)][:60]

    def _rescue_folder(self) -> Path:
        return kept_folder("unsaved") / path_digest(self.path)

    def _rescues(self) -> Iterator[Path]:
        with suppress(OSError):
            found = self._rescue_folder().glob(f"*{CORRECTIONS_SUFFIX}")
            yield from sorted(found, key=lambda path: (stamp(path) or (0, 0))[1], reverse=True)

    def _claim(self) -> None:
        """The first window to edit a meeting keeps its file until it closes."""
        from filelock import FileLock, Timeout

        if self._lock:
            return
        try:
            lock = FileLock(kept_folder("locks") / f"{path_digest(self.path)}.lock", thread_local=False)
            lock.acquire(blocking=False)
        except Timeout:
            raise QABrowserError(f"{self.path.name} is being edited in another window.") from None
        except OSError:
            return  # The check before each write still protects the file.
        self._lock = lock
        self._sweep()

    def _sweep(self) -> None:
        """Remove the drafts of processes that were killed while they saved."""
        with suppress(OSError):
            for draft in self.path.parent.glob(".qabrowser-*.tmp"):
                if time.time() - draft.stat().st_mtime > 3600:
                    draft.unlink()

    def _check_unchanged(self) -> None:
        if not self.path.exists():
            return
        if self._refusal:
            problem = self._refusal
        elif digest(self.path.read_bytes()) != self._seen:
            problem = (
                f"{self.path.name} holds other corrections than those that this meeting was opened with."
            )
        elif not os.access(self.path, os.W_OK):
            problem = f"{self.path} is read-only."
        else:
            return
        self.release()
        raise QABrowserError(problem)

    def _set_aside(self) -> None:
        if self._earlier:
            with atomic_write(self._earlier[0]) as file:
                file.write(self._earlier[1])
        self._earlier, self._loaded = None, b""

    def _discard_resumed(self) -> None:
        """Unless the window that rescued it has added to it since."""
        if self._resumed:
            path, seen = self._resumed
            with suppress(OSError):
                if digest(path.read_bytes()) == seen:
                    path.unlink()
        self._resumed = None


def _cause(error: OSError) -> str:
    return (error.strerror or "unknown error").lower()
