"""The models on this machine. A model that is there, or was given up on, causes no network use."""

import contextlib
import hashlib
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from partyhost.errors import InputError, ModelError
from partyhost.paths import cache_dir
from partyhost.speech import model_files
from partyhost.speech.catalogue import Model, read_catalogue
from partyhost.speech.download import CutOffError, DownloadError, RefusedError, download, is_as_listed


def _to_stderr(line: str) -> None:
    with contextlib.suppress(OSError):
        print(line, file=sys.stderr, flush=True)


class ModelStore:
    """Safe across threads and processes. It never changes or deletes a file put there by hand."""

    def __init__(
        self,
        folder: Path | None = None,
        *,
        catalogue: Mapping[str, Model] | None = None,
        report: Callable[[str], None] = _to_stderr,
    ) -> None:
        self.folder = Path(os.path.abspath(os.path.expanduser(folder))) if folder else cache_dir() / "models"
        if os.path.isfile(self.folder):
            raise InputError(f"{self.folder} is a file. Name the folder that holds the models.")
        self.models = dict(read_catalogue() if catalogue is None else catalogue)
        with contextlib.suppress(OSError):
            for voice in model_files.voices_in(self.folder):
                self.models.setdefault(voice.name, voice)
        self._option = f' --models "{self.folder}"' if folder else ""
        self._work = self.folder / ".work"
        # What is built from someone's own files goes to the cache: their folder may be read-only.
        self._built = cache_dir() / "built" / hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]
        self._report = report
        self._failed_to_load: set[str] = set()
        self._failed_now: set[str] = set()

    def names(self, kind: str, language: str) -> list[str]:
        return [model.name for model in self.models.values() if model.kind == kind and model.knows(language)]

    def ready(self, name: str) -> bool:
        return self.location(name) is not None

    def location(self, name: str) -> Path | None:
        """The folder to load, if the model is there and no file is missing or cut short."""
        if name not in self.models:
            return None
        model = self.models[name]
        for folder in self._ours(name):
            if not model_files.faults(folder):
                return folder
        if name not in self._failed_to_load:
            for folder in self._theirs(model):
                if model_files.is_loadable(model, folder) and not model_files.cut_short(model, folder):
                    return folder
        return None

    def fetch(self, name: str, *, insist: bool = False) -> Path:
        """The model's folder, after whatever work it needs. `insist` retries a failed download."""
        if found := self.location(name):
            return found
        if name not in self.models:
            raise ModelError(f"There is no model called {name}. `partyhost models` lists them.")
        model = self.models[name]
        try:
            return self._build_from_theirs(model) or self._download(model, insist)
        except OSError as error:
            raise ModelError(
                f"The model {name} cannot be stored in {self.folder}: {error.strerror or error}. "
                f"It needs a writable folder with {2 * model.megabytes} MB free; --models names one."
            ) from error

    def damaged(self, name: str) -> None:
        """A model failed to load. If its files are at fault, the next `fetch` repairs it or explains."""
        self._failed_to_load.add(name)
        self.verify(name)

    def verify(self, name: str) -> list[Path]:
        """Read the whole model and return the files that are wrong. One of ours is then no longer ready."""
        for folder in self._ours(name):
            wrong = model_files.faults(folder, thorough=True)
            if wrong:
                with contextlib.suppress(OSError):
                    (folder / model_files.RECEIPT).write_bytes(b"")
            return wrong
        model = self.models.get(name)
        return [
            folder / file.name
            for folder in (self._theirs(model) if model else ())
            for file in (model.files if model and model_files.has_sources(model, folder) else ())
            if not is_as_listed(folder / file.name, file)
        ]

    def is_ours(self, name: str) -> bool:
        """Whether the store made this model, whole or not, as opposed to finding it put there by hand."""
        return bool(self._ours(name))

    def remove(self, name: str) -> None:
        """Delete what the store made or began. Raises OSError."""
        for folder in self._ours(name):
            with self._locked(name, folder.parent):
                shutil.rmtree(folder)
        if os.path.isdir(self._work / name):
            with self._locked(name, self.folder):
                shutil.rmtree(self._work / name)

    def _ours(self, name: str) -> list[Path]:
        folders = (self.folder / name, self._built / name)
        return [folder for folder in folders if os.path.isfile(folder / model_files.RECEIPT)]

    def _theirs(self, model: Model) -> list[Path]:
        return [
            folder
            for folder in model_files.places(model, self.folder)
            if folder not in self._ours(model.name) and os.path.isdir(folder)
        ]

    def _build_from_theirs(self, model: Model) -> Path | None:
        """Convert or unpack the makers' files if they were put here, and explain any that are no use."""
        for folder in self._theirs(model):
            try:
                if short := model_files.cut_short(model, folder):
                    raise model_files.UnusableError(f"{short.name} is cut short")
                if model_files.is_loadable(model, folder):
                    raise model_files.UnusableError("it does not load, so a file may be damaged or cut short")
                if model_files.has_sources(model, folder):
                    with self._locked(model.name, self._built):
                        return self.location(model.name) or self._install(model, folder, self._built)
            except model_files.UnusableError as error:
                raise self._theirs_is_unusable(model, folder, str(error)) from error
        in_the_way = self.folder / model.name
        if in_the_way in self._theirs(model) and any(in_the_way.iterdir()):
            missing = [file.name for file in model.files if not (in_the_way / file.name).is_file()]
            raise self._theirs_is_unusable(model, in_the_way, f"it lacks {', '.join(missing)}")
        return None

    def _theirs_is_unusable(self, model: Model, folder: Path, cause: str) -> ModelError:
        fix = ", or move it away to have it downloaded" if model.files[0].url else ""
        return ModelError(f"The model {model.name} in {folder} cannot be used: {cause}. Copy it again{fix}.")

    def _download(self, model: Model, insist: bool) -> Path:
        if not model.files[0].url:
            raise ModelError(f"The voice {model.name} needs {model.files[0].name} beside its .onnx file.")
        with self._locked(model.name, self.folder):
            if found := self.location(model.name):  # another host fetched it meanwhile
                return found
            earlier = self._failures(model.name)
            if earlier and not insist and self._has_stand_in(model):
                cause = earlier[0].read_text(encoding="utf-8", errors="replace")
                raise self._cannot_be_had(model, f"when last tried, {cause}")
            for note in earlier:
                note.unlink(missing_ok=True)
            sources = self._work / model.name
            try:
                self._download_files(model, sources)
                folder = self._install(model, sources, self.folder)
            except (DownloadError, model_files.UnusableError) as error:
                if isinstance(error, model_files.UnusableError):
                    shutil.rmtree(sources)
                self._note_failure(model.name, error)
                raise self._cannot_be_had(model, str(error)) from error
            shutil.rmtree(sources)
        # The network is back, so what could not be reached at an earlier launch deserves another try.
        for note in self._work.glob("*.unreachable"):
            if note.stem not in self._failed_now:
                note.unlink(missing_ok=True)
        return folder

    def _download_files(self, model: Model, sources: Path) -> None:
        sources.mkdir(exist_ok=True)
        done = 0
        told_at: float | None = None

        def progress(of_file: int) -> None:
            nonlocal told_at
            if told_at is None:
                self._report(
                    f"Downloading {model.name} ({model.megabytes} MB, {model.licence}). This is done once."
                )
                told_at = time.monotonic()
            elif time.monotonic() - told_at > 3:  # whole lines, and few: a screen reader says each
                self._report(f"{model.name}: {(done + of_file) // 1_000_000} of {model.megabytes} MB")
                told_at = time.monotonic()

        for file in model.files:
            done += download(file, sources, progress).stat().st_size

    def _install(self, model: Model, sources: Path, root: Path) -> Path:
        """The model appears under its name whole, or not at all."""
        self._report(f"Preparing {model.name}.")
        staged, target = root / ".work" / f"{model.name}.new", root / model.name
        shutil.rmtree(staged, ignore_errors=True)
        try:
            model_files.build(model, sources, staged)
            if target.exists():
                target.rename(staged / ".old")
            staged.rename(target)
            shutil.rmtree(target / ".old", ignore_errors=True)
        finally:
            shutil.rmtree(staged, ignore_errors=True)
        return target

    @contextlib.contextmanager
    def _locked(self, name: str, root: Path) -> Iterator[None]:
        from filelock import FileLock, Timeout

        (root / ".work").mkdir(parents=True, exist_ok=True)
        lock = FileLock(root / ".work" / f"{name}.lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            self._report(f"Waiting for another partyhost, which is fetching {name}.")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _failures(self, name: str) -> list[Path]:
        notes = (self._work / f"{name}.refused", self._work / f"{name}.unreachable")
        return [note for note in notes if note.exists()]

    def _note_failure(self, name: str, error: Exception) -> None:
        if isinstance(error, CutOffError):  # it was getting there: the next launch goes on
            return
        self._failed_now.add(name)
        ending = "refused" if isinstance(error, RefusedError) else "unreachable"
        (self._work / f"{name}.{ending}").write_text(str(error), encoding="utf-8")

    def _has_stand_in(self, model: Model) -> bool:
        """Whether play can go on without it. For a voice it can: the system has one."""
        return model.is_voice or any(
            not other.is_voice
            and (not model.languages or other.knows(model.languages[0]))
            and self.ready(other.name)
            for other in self.models.values()
        )

    def _cannot_be_had(self, model: Model, cause: str) -> ModelError:
        state = "is damaged" if self.is_ours(model.name) else "is missing"
        return ModelError(
            f"The model {model.name} {state} and could not be downloaded: {cause}. With a network, run "
            f"`partyhost models fetch {model.name}{self._option}`; without one, name a folder that holds it "
            "with --models."
        )
