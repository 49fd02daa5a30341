"""Runs a policy's file, and finds its class."""

import gc
import inspect
import itertools
import sys
import threading
import traceback
import types
import uuid
import weakref
from dataclasses import dataclass
from pathlib import Path

from crewpilot import _digest, errors
from crewpilot._seat import Seat
from crewpilot.agent import AgentPolicy, agent_options
from crewpilot.policy import DefaultPolicy
from crewpilot.slow_calls import Venue

PolicyClass = type[DefaultPolicy] | type[AgentPolicy]
_LONGEST_FILE = 64 << 20


@dataclass(frozen=True)
class Script:
    name: str
    venue: Venue
    policy_class: PolicyClass
    digest: str
    agent: dict[str, object] | None

    def overrides(self, method: str) -> bool:
        usual = getattr(DefaultPolicy, method)
        return getattr(self.policy_class, method, usual) is not usual

    def new_seat(self, game: str) -> Seat:
        return Seat(self.name, self.policy_class, self.venue, game)


# A command names one policy for several teams or games, and its file is to run once.
_loaded: dict[tuple[str, Venue], Script | str] = {}
_classes: weakref.WeakValueDictionary[str, PolicyClass] = weakref.WeakValueDictionary()
_lock = threading.Lock()
_this_thread = threading.local()
_numbers = itertools.count(1)


def begin_command() -> None:
    """Has each file run anew, since it may have been edited."""
    if getattr(_this_thread, "is_loading", False):
        raise errors.BadInputError(
            'a policy\'s file starts games as it loads; put that under `if __name__ == "__main__":`'
        )
    with _lock:
        _loaded.clear()


def name_for(policy_class: type) -> str:
    """The name by which the C++ half can ask for a class that this interpreter holds."""
    if not issubclass(policy_class, DefaultPolicy | AgentPolicy):
        raise TypeError(f"{policy_class.__name__} is no subclass of crewpilot.DefaultPolicy or crewpilot.AgentPolicy")
    with _lock:
        name, numbers = f"class {policy_class.__name__}", itertools.count(2)
        while _classes.setdefault(name, policy_class) is not policy_class:
            name = f"class {policy_class.__name__} ({next(numbers)})"
    return name


def load(name: str, venue: Venue) -> Script:
    with _lock:
        if (name, venue) not in _loaded:
            _this_thread.is_loading = True
            try:
                _loaded[name, venue] = _load_anew(name, venue)
            except (Exception, SystemExit) as exception:
                _loaded[name, venue] = _explain(name, exception)
            finally:
                _this_thread.is_loading = False
        found = _loaded[name, venue]
    if isinstance(found, str):
        raise errors.BadInputError(found)
    return found


def _load_anew(name: str, venue: Venue) -> Script:
    if name in _classes:
        # Nothing shows whether a class in memory has changed, so no other run shares its games.
        policy_class, digest = _classes[name], uuid.uuid4().hex[:16]
    else:
        source = _read(Path(name))
        module, imported = _run(Path(name).resolve(), source)
        policy_class = _class_in(module)
        digest = _digest.of_policy(Path(name).resolve(), source, imported)
    agent = None
    if issubclass(policy_class, AgentPolicy):
        if policy_class.act is AgentPolicy.act:
            raise errors.BadInputError(f"{policy_class.__name__} has no act(self, observation); add one")
        agent = agent_options(
            policy_class.observation, policy_class.actions, policy_class.repeat, policy_class.auto_vote
        )
        import numpy  # noqa: F401  It takes longer than a frame, so it must not wait for the first.
    elif venue != "replay":
        policy_class.prepare()
    if venue == "live":
        gc.freeze()  # To go through a large library's objects takes the collector more than a frame.
    return Script(name, venue, policy_class, digest, agent)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            source = file.read(_LONGEST_FILE + 1)
    except OSError as error:
        hint = ", or put {url} in a command" if " " in str(path) else ""
        raise errors.BadInputError(f"{error.strerror}; check the path{hint}") from None
    if len(source) > _LONGEST_FILE:
        raise errors.BadInputError(f"it is over {_LONGEST_FILE >> 20} MiB; keep its data in another file")
    if b"\0" in source:
        raise errors.BadInputError("it is not UTF-8 text; save it as UTF-8")
    return source


def _run(path: Path, source: bytes) -> tuple[types.ModuleType, list[Path]]:
    """Also returns the files that it imported from its own folder."""
    code = compile(source, path, "exec", dont_inherit=True)
    module = types.ModuleType(f"crewpilot_policy_{next(_numbers)}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    folder = str(path.parent)
    sys.path[:] = [folder, *(entry for entry in sys.path if entry != folder)]
    before = set(sys.modules)
    try:
        exec(code, vars(module))
    finally:
        # Another policy may have a neighbour of the same name, and this one's may be edited.
        neighbours = {name: file for name in set(sys.modules) - before if (file := _file_beside(path, name))}
        for name in neighbours:
            del sys.modules[name]
    return module, list(neighbours.values())


def _file_beside(path: Path, module_name: str) -> Path | None:
    file = getattr(sys.modules[module_name], "__dict__", {}).get("__file__")
    top = path.parent / module_name.partition(".")[0]
    if not isinstance(file, str) or not file.endswith(".py"):
        return None
    return Path(file) if Path(file) == top.with_name(f"{top.name}.py") or Path(file).is_relative_to(top) else None


def _class_in(module: types.ModuleType) -> PolicyClass:
    """The one policy class that the file defines, or else imports, and that no other there inherits."""
    named = {
        value
        for value in vars(module).values()
        if inspect.isclass(value)
        and issubclass(value, DefaultPolicy | AgentPolicy)
        and not value.__module__.startswith("crewpilot.")
    }
    own = {each for each in named if each.__module__ == module.__name__} or named
    leaves = [each for each in own if not any(other is not each and issubclass(other, each) for other in own)]
    if not leaves:
        raise errors.BadInputError("it has no policy class; define one, as in `class Mine(crewpilot.DefaultPolicy):`")
    if len(leaves) > 1:
        names = ", ".join(sorted(each.__name__ for each in leaves))
        raise errors.BadInputError(f"it has {len(leaves)} policy classes ({names}); keep one in each file")
    return leaves[0]


def _explain(name: str, exception: BaseException) -> str:
    """The one line that ends the command. An exception in the policy's own code is shown whole first."""
    if isinstance(exception, errors.BadInputError):
        return errors.safe(f"{name}: {exception}")
    path = str(Path(name).resolve())
    lines = [frame.lineno for frame in traceback.extract_tb(exception.__traceback__) if frame.filename == path]
    if isinstance(exception, SyntaxError) and not lines:
        lines = [exception.lineno]
    errors.tell(errors.traceback_of(exception))
    place = f"{name}, line {lines[-1]}" if lines and lines[-1] else name
    return f"{errors.safe(place)}: {errors.summary(exception)}"
